package dev.cruller.runtime;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.launch.FaultException;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.NoCodeException;
import dev.cruller.backend.launch.Outcome;
import dev.cruller.frontend.ir.KernelSignature;
import dev.cruller.report.Finding;
import dev.cruller.runtime.capture.Recorder;
import dev.cruller.runtime.flight.Flight;
import dev.cruller.runtime.flight.LaunchEvent;
import dev.cruller.runtime.memory.DeviceMemory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The work of a kernel launch. */
public final class KernelRun implements Work {
    private final ClKernel kernel;
    private final ClKernel.Variant variant;
    private final ClDevice device;
    private final NdRange range;
    private final List<Binding> bindings;
    private volatile @Nullable Fault tolerated;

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
        context.platform().injector().refuseIfDue(Injection.Step.RUN, Cl.CL_OUT_OF_RESOURCES);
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
        if (settings.schedule().isPresent()) {
            launch = launch.shuffled(settings.schedule().getAsLong());
        }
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
        Path folder = kernel.context().settings().captureFolder();
        if (folder == null
                || kernel.isBuiltIn()
                || kernel.program()
                        .capturedKernels()
                        .contains(kernel.signature().name())) {
            runCode(launch, event);
            return;
        }
        try (Recorder recorder =
                new Recorder(folder, this, launch, kernel.context().reporter()::error)) {
            try {
                runCode(launch, event);
            } catch (FaultException e) {
                recorder.save(e.fault());
                throw e;
            }
            if (tolerated instanceof Fault fault) {
                recorder.save(fault);
            } else if (event.firstFinding() instanceof Finding finding) {
                recorder.save(finding);
            }
        }
    }

    private void runCode(Launch launch, ClEvent event) {
        DeviceMemory memory = device.platform().memory();
        Duration limit = kernel.context().settings().timeLimit();
        LaunchEvent flight = Flight.beginLaunch();
        memory.kernelStarted();
        try (TimeLimit _ = limit == null ? null : new TimeLimit(limit, launch.cancellation())) {
            Outcome outcome = variant.code().run(launch);
            event.setOutcome(outcome);
            if (flight != null) {
                flight.finish(kernel.signature().name(), outcome);
            }

        } catch (NoCodeException | LinkageError e) {
            // The JVM verifies some of a kernel's classes only when they first run.
            throw failure(NoCodeException.of(e).getMessage(), e);
        } catch (OutOfMemoryError e) {
            throw failure("there is no memory for its variables: " + e.getMessage(), e);
        } finally {
            memory.kernelEnded();
        }
    }

    private ClException failure(@Nullable String why, Throwable cause) {
        KernelSignature signature = kernel.signature();
        return new ClException(
                Cl.CL_OUT_OF_RESOURCES,
                signature.function().location() + ": kernel " + signature.name() + ": " + why,
                null,
                cause);
    }

    /** A faulty access tends to repeat for many work-items and launches, so each place is reported once. */
    private void tolerate(ClEvent event, Fault fault) {
        if (tolerated == null) {
            tolerated = fault;
        }
        if (kernel.program().isFirstFaultAt(fault.location())
                && !kernel.context().watcher().faulted(event, fault, true)) {
            kernel.context().reporter().fault(fault, true);
        }
    }
}
