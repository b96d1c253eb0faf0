package dev.cruller.backend.dispatch;

import dev.cruller.backend.launch.CodeKind;

/**
 * Decides whether scalar or vector code runs a kernel. Vector code is far slower than scalar code until C2 has compiled
 * it, and for some kernels it stays slower. So the leading kind does the work, and the other gets a budget of lost
 * time for trials. A trial is compared with the leader's run on the tiles just before it, since the cost of a tile may
 * vary widely over the range. Enough wins in a row change the lead, in either direction.
 */
final class Contest {
    private static final int WINS_TO_LEAD = 6;
    private static final double CLEAR_WIN = 0.95;
    /** A loser that is slower by less than this has been compiled, and more trials will not help it. */
    private static final double COMPILED_WITHIN = 5;

    private static final double SETTLED_PENALTY = 24;
    private static final double WARMING_NANOS = 600e6;
    private static final double WARMING_NANOS_PER_INSTRUCTION = 2e6;

    private final double warmingNanos;
    private CodeKind leader = CodeKind.SCALAR;
    private double leaderRate;
    private double slowdown = Double.POSITIVE_INFINITY;
    private double elapsed;
    private double lost;
    private int wins;

    Contest(int instructions) {
        warmingNanos = WARMING_NANOS + WARMING_NANOS_PER_INSTRUCTION * instructions;
    }

    synchronized CodeKind leader() {
        return leader;
    }

    /** It starts as most of the time, and then grows with the square root. */
    private double budget() {
        return Math.min(elapsed * 0.75, Math.sqrt(warmingNanos * elapsed));
    }

    synchronized boolean wantsTrial() {
        return leaderRate > 0 && (wins > 0 || lost < budget());
    }

    /** How many times slower than the leader the other kind was last seen to be. */
    synchronized double slowdown() {
        return slowdown;
    }

    /**
     * Takes a measurement.
     *
     * @param rate nanoseconds per tile
     * @param neighbour the leader's rate on the tiles just before, or zero
     */
    synchronized void record(CodeKind kind, long nanos, double rate, double neighbour) {
        elapsed += nanos;
        if (kind == leader) {
            leaderRate = rate;
            return;
        }
        slowdown = rate / (neighbour > 0 ? neighbour : leaderRate);
        if (slowdown >= CLEAR_WIN) {
            boolean settled = leader == CodeKind.VECTOR || slowdown < COMPILED_WITHIN;
            lost += nanos * (settled ? SETTLED_PENALTY : 1);
            wins = Math.max(wins - 2, 0);
        } else if (++wins == WINS_TO_LEAD) {
            leader = kind;
            leaderRate = rate;
            slowdown = 1 / slowdown;
            wins = 0;
            lost = Math.min(lost, budget());
        }
    }
}
