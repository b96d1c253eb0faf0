package dev.cruller.backend.dispatch;

import dev.cruller.backend.launch.CodeKind;

/**
 * Decides whether scalar or vector code runs a kernel. Vector code is far slower than scalar code until C2 has compiled
 * it, and for some kernels it stays slower. So the leading kind does the work, and the other gets a budget of lost
 * time for trials. A trial is compared with the leader's run on the tiles just before it, since the cost of a tile may
 * vary widely over the range. Enough wins change the lead, in either direction.
 */
final class Contest {
    private static final int WINS_TO_LEAD = 6;
    private static final double CLEAR_WIN = 0.95;
    /** A loser that is often slower by less than this has been compiled, and more trials will not help it. */
    private static final double COMPILED_WITHIN = 5;

    private static final int SETTLED_AFTER = 200;
    private static final double SETTLED_PENALTY = 40;
    private static final double WARMING_NANOS = 400e6;
    private static final double WARMING_NANOS_PER_INSTRUCTION = 1e6;
    private static final double MOST_LOST = 0.45;

    private final double warmingNanos;
    private volatile CodeKind leader = CodeKind.SCALAR;
    private volatile double slowdown = Double.POSITIVE_INFINITY;
    private boolean onTrial;
    private double leaderRate;
    private double elapsed;
    private double lost;
    private int wins;
    private int closeTrials;

    Contest(int instructions) {
        warmingNanos = WARMING_NANOS + WARMING_NANOS_PER_INSTRUCTION * instructions;
    }

    CodeKind leader() {
        return leader;
    }

    /** How many times slower than the leader the other kind was last seen to be. */
    double slowdown() {
        return slowdown;
    }

    /**
     * Says whether the caller is to run a trial now, which it must then end. Only one thread does at a time: while
     * HotSpot profiles code, two would fight over its counters.
     */
    synchronized boolean startTrial() {
        if (onTrial || leaderRate == 0 || (wins == 0 && lost >= budget())) {
            return false;
        }
        onTrial = true;
        return true;
    }

    synchronized void endTrial() {
        onTrial = false;
    }

    /** It starts as a fixed share of all time, and then grows with the square root. */
    private double budget() {
        return Math.min(elapsed * MOST_LOST, Math.sqrt(warmingNanos * elapsed));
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
        double ratio = rate / (neighbour > 0 ? neighbour : leaderRate);
        slowdown = ratio;
        closeTrials = Math.max(closeTrials + (ratio < COMPILED_WITHIN ? 1 : -4), 0);
        if (ratio >= CLEAR_WIN) {
            lost += nanos * (leader == CodeKind.VECTOR || closeTrials > SETTLED_AFTER ? SETTLED_PENALTY : 1);
            wins = Math.max(wins - 2, 0);
        } else if (++wins == WINS_TO_LEAD) {
            leader = kind;
            leaderRate = rate;
            slowdown = 1 / ratio;
            wins = 0;
            closeTrials = 0;
            lost = Math.min(lost, budget() / 2);
        }
    }
}
