package dev.cruller.runtime;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.NoCodeException;
import dev.cruller.runtime.memory.MemoryPool;
import java.util.ArrayList;
import java.util.List;

/** The work of a kernel launch. */
public final class KernelRun implements Work {
    private final ClKernel kernel;
    private final ClKernel.Variant variant;
    private final ClDevice device;
    private final NdRange range;
    private final List<Binding> bindings;

    public KernelRun(
            ClKernel kernel, ClKernel.Variant variant, ClDevice device, NdRange range, List<Binding> bindings) {
        this.kernel = kernel;
        this.variant = variant;
        this.device = device;
        this.range = range;
        this.bindings = bindings;
    }

    public ClKernel kernel() {
        return kernel;
    }

    public ClKernel.Variant variant() {
        return variant;
    }

    public List<Binding> bindings() {
        return bindings;
    }

    @Override
    public void run(ClEvent event) {
        ClContext context = kernel.context();
        Settings settings = context.settings();
        List<Argument> arguments = new ArrayList<>(bindings.size());
        for (Binding binding : bindings) {
            arguments.add(binding.argument());
        }
        Launch launch = new Launch(
                range,
                arguments,
                variant.subGroupSize(),
                Math.min(device.computeUnits(), settings.threads()),
                settings.code(),
                event.cancellation(),
                context.reporter()::printed,
                settings.toleratesBounds() ? fault -> tolerate(event, fault) : null);
        launch = context.watcher().prepare(event, launch);
        if (device.parent() == null) {
            execute(launch, event);
            return;
        }
        // A launch may use all of a sub-device's threads, so launches from several queues take turns.
        synchronized (device.turn()) {
            execute(launch, event);
        }
    }

    private void execute(Launch launch, ClEvent event) {
        MemoryPool memory = device.platform().memory();
        memory.kernelStarted();
        try {
            event.setOutcome(variant.code().run(launch));
        } catch (NoCodeException | LinkageError e) {
            // The JVM verifies some of a kernel's classes only when they first run.
            throw new ClException(
                    Cl.CL_OUT_OF_RESOURCES,
                    kernel.signature().function().location() + ": kernel "
                            + kernel.signature().name() + ": "
                            + NoCodeException.of(e).getMessage(),
                    null,
                    e);
        } finally {
            memory.kernelEnded();
        }
    }

    /** A faulty access tends to repeat for many work-items and launches, so each place is reported once. */
    private void tolerate(ClEvent event, Fault fault) {
        if (kernel.program().isFirstFaultAt(fault.location())
                && !kernel.context().watcher().faulted(event, fault, true)) {
            kernel.context().reporter().fault(fault, true);
        }
    }
}
