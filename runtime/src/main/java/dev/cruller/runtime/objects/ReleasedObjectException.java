package dev.cruller.runtime.objects;

import dev.cruller.runtime.ClException;
import org.jspecify.annotations.Nullable;

/** A call that was refused because it used an object that the host had released. */
public final class ReleasedObjectException extends ClException {
    private static final long serialVersionUID = 1;

    private final transient @Nullable ReleasedObject used;

    public ReleasedObjectException(int code, String rule, @Nullable ClObject released) {
        super(code, rule);
        used = released == null ? null : released.remains();
    }

    /** Null unless a check of the host is on. */
    public @Nullable ReleasedObject used() {
        return used;
    }
}
