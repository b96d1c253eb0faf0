package dev.cruller.backend.launch;

/** The two kinds of code that a kernel is compiled to. They give the same bits. */
public enum CodeKind {
    /** One work-item at a time. */
    SCALAR,
    /** One work-item in each lane of the processor's vectors. */
    VECTOR
}
