package dev.cruller.runtime;

public final class ClProgram extends ContextObject {
    /** The log of the last build. */
    public String log() {
        throw new UnsupportedOperationException();
    }

}
