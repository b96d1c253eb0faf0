package dev.cruller.runtime;

public final class ClPlatform extends ClObject {
    /** A platform of its own, with its own device and threads. */
    public ClPlatform(Settings settings) {}
    /** The platform of this process, made from {@link Settings#fromEnvironment} on first use. */
    public static ClPlatform shared() {
        throw new UnsupportedOperationException();
    }

    public int invalidCode() {
        throw new UnsupportedOperationException();
    }

    public ClDevice device() {
        throw new UnsupportedOperationException();
    }

    public Settings settings() {
        throw new UnsupportedOperationException();
    }

    /** How many objects have been made and not yet destroyed (clReportUnfreedIntel). */
    public int liveObjects() {
        throw new UnsupportedOperationException();
    }

}
