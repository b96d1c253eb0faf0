package dev.cruller.conformance.opencl;

/** An OpenCL call, or what it computed, broke the specification. */
public final class CallFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public CallFailure(String message) {
        super(message);
    }
}
