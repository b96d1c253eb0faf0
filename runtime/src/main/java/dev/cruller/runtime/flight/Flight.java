package dev.cruller.runtime.flight;

import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/** Starts events only once Flight Recorder is in use, since loading their classes would slow every start. */
public final class Flight {
    private Flight() {}

    public static @Nullable BuildEvent beginBuild() {
        if (!FlightRecorder.isInitialized()) {
            return null;
        }
        BuildEvent event = new BuildEvent();
        event.begin();
        return event;
    }

    public static @Nullable LaunchEvent beginLaunch() {
        if (!FlightRecorder.isInitialized()) {
            return null;
        }
        LaunchEvent event = new LaunchEvent();
        event.begin();
        return event;
    }
}
