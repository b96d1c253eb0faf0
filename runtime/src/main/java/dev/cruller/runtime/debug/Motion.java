package dev.cruller.runtime.debug;

/** How far to run, forward or backward, unless something stops the launch on the way. */
public enum Motion {
    /** As far as it goes. */
    CONTINUE,
    /** To the work-item's next line, in any function. */
    STEP,
    /** To its next line in this function or a caller. */
    NEXT,
    /** Out of this function. */
    FINISH
}
