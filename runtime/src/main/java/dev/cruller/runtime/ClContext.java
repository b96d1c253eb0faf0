package dev.cruller.runtime;

import java.util.List;

public final class ClContext extends ClObject {
    public int invalidCode() {
        throw new UnsupportedOperationException();
    }

    public ClPlatform platform() {
        throw new UnsupportedOperationException();
    }

    public List<ClDevice> devices() {
        throw new UnsupportedOperationException();
    }

    public Settings settings() {
        throw new UnsupportedOperationException();
    }

    public ContextListener listener() {
        throw new UnsupportedOperationException();
    }

}
