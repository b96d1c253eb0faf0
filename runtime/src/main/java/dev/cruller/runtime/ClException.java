package dev.cruller.runtime;

import dev.cruller.backend.launch.Fault;
import org.jspecify.annotations.Nullable;

/** A refused call or a failed command. The message is the broken rule, in words. */
public final class ClException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int code;
    private final transient @Nullable Fault fault;
    private transient @Nullable Remains used;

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

    /** Notes the released object that is the reason for this refusal. */
    public ClException using(@Nullable ClObject released) {
        used = released == null ? null : released.remains();
        return this;
    }

    public @Nullable Remains used() {
        return used;
    }

    /** The same failure as something that waited for it sees it. */
    ClException withCode(int newCode) {
        return new ClException(newCode, String.valueOf(getMessage()), fault, getCause());
    }
}
