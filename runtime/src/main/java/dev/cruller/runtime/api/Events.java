package dev.cruller.runtime.api;

import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.ClEvent;
import dev.cruller.runtime.Info;
import java.util.List;
import java.util.function.IntConsumer;

public final class Events {
    public static ClEvent createUser(ClContext context) {
        throw new UnsupportedOperationException();
    }

    public static void setUserStatus(ClEvent event, int status) {
        throw new UnsupportedOperationException();
    }

    /** clWaitForEvents. The exception for a failed event carries its message and fault. */
    public static void await(List<ClEvent> events) {
        throw new UnsupportedOperationException();
    }

    /** The callback gets the status. */
    public static void addCallback(ClEvent event, int status, IntConsumer callback) {
        throw new UnsupportedOperationException();
    }

    public static Info info(ClEvent event, int name) {
        throw new UnsupportedOperationException();
    }

    public static Info profilingInfo(ClEvent event, int name) {
        throw new UnsupportedOperationException();
    }

}
