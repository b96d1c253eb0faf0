package dev.cruller;

/** What a {@link Finding} is about. Later releases may add checks. */
public enum Check {
    /** An access outside its object. It is always checked; naming it makes one that {@link Bounds#REPORT} allows an error. */
    BOUNDS,
    /** Two work-items access the same bytes, one writes, and nothing orders them. */
    RACES,
    /** Makes {@link #RACES} include those in which both write the same value. It is no part of {@code all}. */
    EQUAL_WRITES,
    /** A value that nobody set decides a branch, makes an address or is written out. */
    UNSET,
    /** Not all work-items of a group reach a barrier or an async copy alike. */
    DIVERGENCE,
    /** An access lacks the alignment of its type. */
    ALIGNMENT,
    /** A kernel writes read-only memory or reads write-only memory. */
    ACCESS,
    /** A command uses memory that the host has mapped. */
    MAPPED,
    /** The host uses an object that it has released, or frees shared memory that a command may be using. */
    RELEASED,
    /** Two commands access the same bytes, one writes, and no event orders them. */
    ORDER,
    /** A call of the C API was refused. */
    API,
    /** An object was never released. */
    LEAKS
}
