package dev.cruller.runtime.flight;

import dev.cruller.runtime.objects.DeviceBuild;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;

/** A build or compile, for Flight Recorder. */
@Name("dev.cruller.Build")
@Label("Program Build")
@Category("Cruller")
@Description("OpenCL C is compiled to IR. A kernel gets its bytecode in its first launch.")
public final class BuildEvent extends Event {
    @Label("Kernels")
    String kernels = "";

    @Label("Options")
    String options = "";

    @Label("Succeeded")
    boolean succeeded;

    public void finish(DeviceBuild build) {
        kernels = String.join(
                " ", build.kernels().stream().map(kernel -> kernel.name()).toList());
        options = build.options();
        succeeded = build.unit() != null;
        commit();
    }
}
