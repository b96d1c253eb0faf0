package dev.cruller.runtime.api;

import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.ClMemory;
import dev.cruller.runtime.ClPipe;
import dev.cruller.runtime.Info;

public final class Pipes {
    public static ClPipe create(ClContext context, long flags, int packetSize, int capacity, long[] properties) {
        throw new UnsupportedOperationException();
    }

    public static Info info(ClMemory pipe, int name) {
        throw new UnsupportedOperationException();
    }

}
