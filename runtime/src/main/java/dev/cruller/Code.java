package dev.cruller;

/** The kind of bytecode that kernels run on. All kinds give the same bits. */
public enum Code {
    /** Start on scalar code, and move to vector code when that is measured to be faster. */
    AUTO,
    /** One work-item at a time. */
    SCALAR,
    /** One work-item in each lane of the processor's vectors. It needs {@code --add-modules jdk.incubator.vector}. */
    VECTOR
}
