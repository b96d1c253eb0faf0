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
    private static final double MOST_LOST = 0.45;

    /** How many times slower new vector code is taken to be. */
    private static final double INTERPRETED = 100;

    /** Scalar code that seems slower than this was disturbed. */
    private static final double MOST_GAIN = 8;

    private final double warmingNanos;
    private volatile CodeKind leader = CodeKind.SCALAR;
    private volatile double slowdown = INTERPRETED;
    private boolean onTrial;
    private double leaderRate;
    private double elapsed;
    private double lost;
    private double saved;
    private int wins;
    private int closeTrials;

    /** Takes about the time that vector code needs until it is compiled. */
    Contest(double warmingNanos) {
        this.warmingNanos = warmingNanos;
    }

    CodeKind leader() {
        return leader;
    }

    /** Whether vector code has saved more than this time. */
    synchronized boolean hasSaved(double nanos) {
        return saved > nanos;
    }

    /** How many times slower than the leader the other kind was last seen to be. */
    double slowdown() {
        return slowdown;
    }

    /**
     * Says whether the caller is to run a trial now, which it must then end. Only one thread does at a time: while
     * HotSpot profiles code, two would fight over its counters.
     *
     * @param excess by how much the trial would delay its launch beyond what is tolerable. That must be saved up first.
     */
    synchronized boolean startTrial(double excess) {
        if (onTrial || leaderRate == 0 || (wins == 0 && lost + excess >= budget())) {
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
            saved += kind == CodeKind.VECTOR ? nanos * (Math.clamp(slowdown, 1, MOST_GAIN) - 1) : 0;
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
