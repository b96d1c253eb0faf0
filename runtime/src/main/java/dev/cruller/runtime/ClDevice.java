package dev.cruller.runtime;

public final class ClDevice extends ClObject {
    public int invalidCode() {
        throw new UnsupportedOperationException();
    }

    public ClPlatform platform() {
        throw new UnsupportedOperationException();
    }

}
