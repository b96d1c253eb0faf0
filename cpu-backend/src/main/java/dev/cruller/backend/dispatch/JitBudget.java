package dev.cruller.backend.dispatch;

/**
 * The time that may go into making and compiling vector code, which all kernels of a process share. It grows by a share
 * of the time that kernels run, so a program that ends before its vector code pays has lost little. When it is short,
 * the kernel that has run longest for its cost comes first.
 */
final class JitBudget {
    static final JitBudget SHARED = new JitBudget();

    /** The first hot kernel need not wait for anything. */
    private static final double FIRST_NANOS = 50e6;

    private static final double SHARE = 0.15;

    /** What a long quiet spell has saved must not let many kernels crowd the JIT compiler at once. */
    private static final double MOST_NANOS = 1500e6;

    /** A kernel loses its place in the line when the others have run for this long without it. */
    private static final double PLACE_KEPT_NANOS = 100e6;

    private double credit = FIRST_NANOS;
    private double bestClaim;
    private double sinceBestClaim;

    /** Takes the time that a thread has spent in any kernel. */
    synchronized void earn(long nanos) {
        credit = Math.min(credit + nanos * SHARE, MOST_NANOS);
        sinceBestClaim += nanos;
    }

    /**
     * Says whether a kernel may get vector code now, and if so charges for it.
     *
     * @param spent the time that the kernel has run without that code
     */
    synchronized boolean grant(double spent, double cost) {
        double claim = spent / cost;
        if (claim < bestClaim && sinceBestClaim < PLACE_KEPT_NANOS && credit < 2 * cost) {
            return false;
        }
        boolean granted = credit > 0;
        credit -= granted ? cost : 0;
        bestClaim = granted ? 0 : claim;
        sinceBestClaim = 0;
        return granted;
    }

    /** Charges for vector code that needed no grant, or cost more than it, so that new code waits for it. */
    synchronized void charge(double cost) {
        credit -= cost;
    }
}
