package dev.cruller.runtime.api;

import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.ClDevice;
import dev.cruller.runtime.ClEvent;
import dev.cruller.runtime.ClQueue;
import dev.cruller.runtime.Info;
import java.util.List;

public final class Queues {
    public static ClQueue create(ClContext context, ClDevice device, long flags) {
        throw new UnsupportedOperationException();
    }

    public static ClQueue createWithProperties(ClContext context, ClDevice device, long[] properties) {
        throw new UnsupportedOperationException();
    }

    /** clSetCommandQueueProperty. Returns the old flags. */
    public static long setFlags(ClQueue queue, long flags, boolean enable) {
        throw new UnsupportedOperationException();
    }

    public static void setDefaultDeviceQueue(ClContext context, ClDevice device, ClQueue queue) {
        throw new UnsupportedOperationException();
    }

    public static Info info(ClQueue queue, int name) {
        throw new UnsupportedOperationException();
    }

    public static void flush(ClQueue queue) {
        throw new UnsupportedOperationException();
    }

    /** Throws CL_OUT_OF_RESOURCES, with the fault, if a kernel failed and the host has not yet been told. */
    public static void finish(ClQueue queue) {
        throw new UnsupportedOperationException();
    }

    public static ClEvent marker(ClQueue queue, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    public static ClEvent barrier(ClQueue queue, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    /** clEnqueueWaitForEvents. */
    public static void waitForEvents(ClQueue queue, List<ClEvent> events) {
        throw new UnsupportedOperationException();
    }

}
