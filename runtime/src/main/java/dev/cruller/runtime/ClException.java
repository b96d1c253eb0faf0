package dev.cruller.runtime;

import dev.cruller.backend.launch.Fault;
import org.jspecify.annotations.Nullable;

/** A refused call or a failed command. The message is the broken rule, in words. */
public class ClException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int code;
    private final transient @Nullable Fault fault;

    public ClException(int code, String rule) {
        this(code, rule, null, null);
    }

    public ClException(int code, String rule, @Nullable Fault fault, @Nullable Throwable cause) {
        super(rule, cause);
        this.code = code;
        this.fault = fault;
    }

    /** One of the negative codes of {@link Cl}. */
    public int code() {
        return code;
    }

    /** What a work-item did wrong, if a kernel's failure led to this. */
    public @Nullable Fault fault() {
        return fault;
    }

    /** The same failure as something that waited for it sees it. */
    public ClException withCode(int newCode) {
        return new ClException(newCode, String.valueOf(getMessage()), fault, getCause());
    }
}
