package dev.cruller;

import dev.cruller.runtime.ErrorNames;

/** A call that broke a rule of OpenCL, or a command that failed. A refused call has changed nothing. */
public sealed class OpenClException extends RuntimeException permits BuildException, KernelFaultException {
    private static final long serialVersionUID = 1;

    private final int code;
    private final String rule;

    OpenClException(int code, String rule) {
        this.code = code;
        this.rule = rule;
    }

    /** The OpenCL error code, which is negative. */
    public int code() {
        return code;
    }

    /** The name of the code, such as {@code CL_INVALID_ARG_VALUE}. */
    public String codeName() {
        return ErrorNames.of(code);
    }

    /** What was wrong, in words. */
    public String rule() {
        return rule;
    }

    @Override
    public String getMessage() {
        return codeName() + ": " + rule;
    }
}
