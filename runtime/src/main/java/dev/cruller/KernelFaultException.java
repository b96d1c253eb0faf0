package dev.cruller;

/** A kernel was stopped by something that a work-item did. The context stays usable. */
public final class KernelFaultException extends OpenClException {
    private static final long serialVersionUID = 1;

    private final KernelFault fault;

    KernelFaultException(int code, KernelFault fault) {
        super(code, fault.toString());
        this.fault = fault;
    }

    /** What happened, and where. */
    public KernelFault fault() {
        return fault;
    }
}
