package dev.cruller.runtime;

public final class ClQueue extends ContextObject {
    public ClDevice device() {
        throw new UnsupportedOperationException();
    }

}
