package dev.cruller.runtime.checking;

/**
 * How many bytes the checks may still copy and compare to see what the host has done. Launches earn more by their size,
 * so that many small ones on a large object do not each pay for all of it.
 */
final class Allowance {
    private static final long MOST = 256 << 20;
    private static final long FOR_A_LAUNCH = 256 << 10;
    private static final long FOR_A_WORK_ITEM = 64;

    /** What looking at an object costs apart from its bytes. */
    private static final long OVERHEAD = 4 << 10;

    private long left = MOST;

    void earn(long workItems) {
        left = Math.min(MOST, left + FOR_A_LAUNCH + Math.min(workItems, MOST) * FOR_A_WORK_ITEM);
    }

    /** Says whether an object of some size may be looked at now. */
    boolean spend(long bytes) {
        if (left <= 0) {
            return false;
        }
        left -= bytes + OVERHEAD;
        return true;
    }
}
