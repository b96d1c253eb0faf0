package dev.cruller.runtime;

/** An object that belongs to a context. */
public abstract class ContextObject extends ClObject {
    public int invalidCode() {
        throw new UnsupportedOperationException();
    }

    public final ClContext context() {
        throw new UnsupportedOperationException();
    }

}
