package dev.cruller;

import java.util.concurrent.atomic.AtomicBoolean;

/** A context's reference to a runtime object, given up when the object or the context is closed. */
final class Owned<T> {
    /** The order of closing: queues may be waiting for user events, and their commands may be using the rest. */
    enum Stage {
        USER_EVENTS,
        QUEUES,
        OBJECTS
    }

    private final Context context;
    private final String noun;
    private final Stage stage;
    private final T object;
    private final Runnable release;
    private final AtomicBoolean closed = new AtomicBoolean();

    Owned(Context context, String noun, Stage stage, T object, Runnable release) {
        this.context = context;
        this.noun = noun;
        this.stage = stage;
        this.object = object;
        this.release = release;
    }

    Context context() {
        return context;
    }

    Stage stage() {
        return stage;
    }

    T get() {
        if (closed.get()) {
            throw new IllegalStateException("the " + noun + " is closed");
        }
        return object;
    }

    void close() {
        if (closed.compareAndSet(false, true)) {
            context.forget(this);
            Calls.run(release);
        }
    }
}
