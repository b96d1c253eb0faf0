package dev.cruller.conformance.opencl;

/** An OpenCL implementation. Every argument and result, whether a number or an address, is a {@code long}. */
@FunctionalInterface
public interface Library {
    /** Calls a function, or throws {@code ConformanceException} if the implementation lacks it. */
    long call(String function, long... arguments);
}
