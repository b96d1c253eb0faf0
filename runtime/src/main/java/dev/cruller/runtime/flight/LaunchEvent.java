package dev.cruller.runtime.flight;

import dev.cruller.backend.launch.CodeUsage;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

/** A launch that ran to its end, for Flight Recorder. */
@Name("dev.cruller.Launch")
@Label("Kernel Launch")
@Category("Cruller")
@StackTrace(false)
public final class LaunchEvent extends Event {
    @Label("Kernel")
    String kernel = "";

    @Label("Vector Items")
    long vectorItems;

    @Label("Scalar Items")
    long scalarItems;

    @Label("Reason")
    @Description("Why work-items ran on scalar code")
    String reason = "";

    public void finish(String name, CodeUsage outcome) {
        kernel = name;
        vectorItems = outcome.vectorItems();
        scalarItems = outcome.scalarItems();
        reason = outcome.reason();
        commit();
    }
}
