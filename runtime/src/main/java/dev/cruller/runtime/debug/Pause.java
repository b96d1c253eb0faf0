package dev.cruller.runtime.debug;

/**
 * Why the launch stands where it does.
 *
 * @param number that of the breakpoint or watchpoint, or zero
 * @param text what the user should be told beside the place, or empty
 */
public record Pause(Reason reason, int number, String text) {
    /** The kinds of cause. */
    public enum Reason {
        /** No work-item has run yet. */
        START,
        STEP,
        BREAKPOINT,
        WATCHPOINT,
        FINDING,
        INTERRUPT,
        /** All work-items have ended. */
        END,
        /** A fault has ended the launch. */
        FAILURE
    }

    Pause(Reason reason, String text) {
        this(reason, 0, text);
    }

    public boolean isEnd() {
        return reason == Reason.END || reason == Reason.FAILURE;
    }
}
