package dev.cruller.runtime.objects;

import dev.cruller.runtime.ClException;
import dev.cruller.runtime.site.CallSite;
import java.util.ArrayList;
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
    private CallSite madeAt = CallSite.UNKNOWN;
    private @Nullable ReleasedObject remains;

    ClObject() {}

    /** The code for a handle that should be an object of this kind and is not. */
    public abstract int invalidCode();

    /** What messages call this kind of object. */
    public abstract String noun();

    /** The context that this is or belongs to; null for a platform or a device. */
    public @Nullable ClContext context() {
        return null;
    }

    /** Frees what the object owns and drops what it holds. Runs once, outside every lock. */
    abstract void dispose();

    /** Whether counting references leaves the object alone. */
    boolean isPermanent() {
        return false;
    }

    public final synchronized void retain() {
        checkAlive();
        if (!isPermanent()) {
            references++;
        }
    }

    public final void release() {
        if (isPermanent()) {
            return;
        }
        synchronized (this) {
            if (references == 0) {
                throw released();
            }
            references--;
            if (references == 0 && context() instanceof ClContext context) {
                context.observer().released(this);
            }
            if (!markIfUnused()) {
                return;
            }
        }
        destroy();
    }

    /** Keeps the object alive until {@link #drop}, whatever the host releases. */
    public final synchronized void hold() {
        checkAlive();
        holds++;
    }

    /** Holds the object unless it is gone, and says whether it did. */
    public final synchronized boolean tryHold() {
        if (!destroyed) {
            holds++;
        }
        return !destroyed;
    }

    public final void drop() {
        synchronized (this) {
            holds--;
            if (!markIfUnused()) {
                return;
            }
        }
        destroy();
    }

    final synchronized boolean isHeld() {
        return holds > 0;
    }

    /** The host's references. */
    public final synchronized int referenceCount() {
        return references;
    }

    public final boolean isDestroyed() {
        return destroyed;
    }

    /** Refuses the current call if this object is gone. */
    public final void checkAlive() {
        if (destroyed) {
            throw released();
        }
    }

    /** Runs an action when the object is destroyed, before those that were added earlier. */
    public final synchronized void onDestroy(Runnable action) {
        checkAlive();
        if (destructors == null) {
            destructors = new ArrayList<>(2);
        }
        destructors.add(action);
    }

    /** What the C ABI calls this object, or zero. */
    public final long handle() {
        return handle;
    }

    public final void setHandle(long handle) {
        this.handle = handle;
    }

    /** Unknown unless a check of the host is on. */
    public final CallSite madeAt() {
        return madeAt;
    }

    public final void setMadeAt(CallSite site) {
        madeAt = site;
    }

    /** Null unless a check of the host is on, and the host has released the object's handle. */
    public final @Nullable ReleasedObject remains() {
        return remains;
    }

    public final void setRemains(ReleasedObject remains) {
        this.remains = remains;
    }

    private ClException released() {
        return new ReleasedObjectException(invalidCode(), "the " + noun() + " has been released", this);
    }

    private boolean markIfUnused() {
        destroyed = references == 0 && holds == 0;
        return destroyed;
    }

    private void destroy() {
        if (context() instanceof ClContext context) {
            context.observer().destroying(this);
        }
        List<Runnable> actions = destructors == null ? List.of() : destructors;
        for (int i = actions.size() - 1; i >= 0; i--) {
            try {
                actions.get(i).run();
            } catch (RuntimeException | Error e) {
                ClContext context = context();
                ContextListener listener = context == null ? ContextListener.STANDARD_STREAMS : context.reporter();
                listener.error("a destructor callback threw " + e);
            }
        }
        dispose();
    }
}
