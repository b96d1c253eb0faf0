package dev.cruller;

/** What happens when a kernel reads or writes outside an object. The access itself never takes place. */
public enum Bounds {
    /** The launch fails with a {@link KernelFaultException}. */
    FAIL,
    /** The kernel goes on, a read gives zero, and {@link Context#onFault} is told. */
    REPORT
}
