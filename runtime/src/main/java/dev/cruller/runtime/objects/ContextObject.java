package dev.cruller.runtime.objects;

/** An object that belongs to a context, and keeps it alive. */
public abstract class ContextObject extends ClObject {
    private final ClContext context;

    protected ContextObject(ClContext context) {
        this.context = context;
        context.hold();
        context.platform().countObjects(1);
        context.observer().made(this);
    }

    @Override
    public final ClContext context() {
        return context;
    }

    /** Frees what the object owns, while its context is still alive. */
    protected void free() {}

    @Override
    final void dispose() {
        free();
        context.platform().countObjects(-1);
        context.drop();
    }
}
