package dev.cruller.runtime;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An object with a handle. It lives while the host has a reference to it or something of ours holds it: a child object,
 * a command or a callback.
 */
public abstract class ClObject {
    private int references = 1;
    private int holds;
    private volatile boolean destroyed;
    private volatile long handle;
    private @Nullable List<Runnable> destructors;

    protected ClObject() {}

    /** The code for a handle that should be an object of this kind and is not. */
    public abstract int invalidCode();

    /** The context that this is or belongs to; null for a platform or a device. */
    public @Nullable ClContext context() {
        throw new UnsupportedOperationException();
    }

    public final void retain() {
        throw new UnsupportedOperationException();
    }

    public final void release() {
        throw new UnsupportedOperationException();
    }

    /** The host's references. */
    public final int referenceCount() {
        throw new UnsupportedOperationException();
    }

    public final boolean isDestroyed() {
        throw new UnsupportedOperationException();
    }

    /** Runs an action when the object is destroyed, before those that were added earlier. */
    public final void onDestroy(Runnable action) {
        throw new UnsupportedOperationException();
    }

    /** What the C ABI calls this object, or zero. */
    public final long handle() {
        throw new UnsupportedOperationException();
    }

    public final void setHandle(long handle) {
        throw new UnsupportedOperationException();
    }

}
