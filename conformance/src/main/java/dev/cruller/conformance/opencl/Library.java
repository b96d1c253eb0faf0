package dev.cruller.conformance.opencl;

/** An OpenCL implementation. Every argument and result, whether a number or an address, is a {@code long}. */
@FunctionalInterface
public interface Library {
    /** @throws ConformanceException if the implementation lacks the function */
    long call(String function, long... arguments);
}
