package dev.cruller.backend.launch;

/** A check that is compiled into a kernel. */
public enum Check {
    /** Two work-items access the same bytes, one writes, and nothing orders them. */
    DATA_RACE,
    /** Also reports the races in which both write the same value. Its violations are of {@link #DATA_RACE}. */
    EQUAL_WRITES,
    /** A value that nobody set decides a branch, makes an address or is written out. */
    UNSET_VALUE,
    /** Not all of a group reach a barrier or an async copy alike, or a copy is never waited for. */
    DIVERGENCE,
    /** An access lacks the alignment of its type. */
    MISALIGNED,
    /** A write to read-only or constant memory, or a read of write-only memory. */
    ACCESS_RIGHTS
}
