package dev.cruller.runtime.scheduling;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.CodeUsage;
import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.launch.FaultException;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.NoCodeException;
import dev.cruller.backend.launch.Violation;
import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.ir.KernelSignature;
import dev.cruller.runtime.Cl;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.capture.DebuggerLink;
import dev.cruller.runtime.capture.Recorder;
import dev.cruller.runtime.command.ChildLaunch;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.command.Excess;
import dev.cruller.runtime.family.Family;
import dev.cruller.runtime.flight.Flight;
import dev.cruller.runtime.flight.LaunchEvent;
import dev.cruller.runtime.memory.DeviceMemory;
import dev.cruller.runtime.objects.BoundArgument;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.profile.Limit;
import dev.cruller.runtime.settings.Injection;
import dev.cruller.runtime.settings.Setting;
import dev.cruller.runtime.settings.SettingValues;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One run of a launch, with all that its kernel enqueues. */
final class KernelRun {
    private final Command.KernelLaunch command;
    private final ClKernel kernel;
    private final ClEvent event;
    private final Family family;
    private final AtomicLong printed = new AtomicLong();
    private volatile @Nullable Fault tolerated;

    KernelRun(Command.KernelLaunch command, ClEvent event) {
        this.command = command;
        this.kernel = command.kernel();
        this.event = event;
        this.family = new Family(command, this::misuse);
    }

    void run() {
        if (command.range().global().product() == 0) {
            return;
        }
        ClDevice device = Objects.requireNonNull(event.queue()).device();
        ClContext context = kernel.context();
        context.platform().injector().refuseIfDue(Injection.Step.RUN, Cl.CL_OUT_OF_RESOURCES);
        Launch launch = CommandObserver.of(context).prepare(event, launchOf(command));
        if (device.parent() == null) {
            execute(launch);
            return;
        }
        // A launch may use all of a sub-device's threads, so launches from several queues take turns.
        synchronized (device.turn()) {
            execute(launch);
        }
    }

    private Launch launchOf(Command.KernelLaunch run) {
        SettingValues settings = kernel.context().settings();
        List<Argument> arguments = new ArrayList<>(run.arguments().size());
        for (BoundArgument bound : run.arguments()) {
            arguments.add(bound.argument());
        }
        Launch launch = new Launch(
                run.range(),
                arguments,
                run.variant().subGroupSize(),
                Math.min(Objects.requireNonNull(event.queue()).device().computeUnits(), settings.threads()),
                settings.code(),
                event.cancellation(),
                this::print,
                settings.toleratesBounds() ? this::tolerate : null);
        if (settings.schedule().isPresent()) {
            launch = launch.shuffled(settings.schedule().getAsLong());
        }
        return launch.within(family);
    }

    private void execute(Launch launch) {
        ClContext context = kernel.context();
        if (!(context.settings().get(Setting.DEBUGGER).orElse(null) instanceof Path socket) || kernel.isBuiltIn()) {
            runAndCapture(launch);
            return;
        }
        DebuggerLink debugger = new DebuggerLink(socket, command, launch, context.reporter()::error);
        try {
            runAndCapture(launch);
        } catch (FaultException e) {
            debugger.offerFailure();
            throw e;
        }
        if (tolerated != null || event.firstFinding() != null) {
            debugger.offerFailure();
        }
    }

    private void runAndCapture(Launch launch) {
        Path folder = kernel.context().settings().captureFolder();
        if (folder == null
                || kernel.isBuiltIn()
                || kernel.program()
                        .capturedKernels()
                        .contains(kernel.signature().name())) {
            runCode(launch);
            return;
        }
        try (Recorder recorder =
                new Recorder(folder, command, launch, kernel.context().reporter()::error)) {
            try {
                runCode(launch);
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

    private void runCode(Launch launch) {
        DeviceMemory memory = kernel.context().platform().memory();
        Duration limit = kernel.context().settings().timeLimit();
        LaunchEvent flight = Flight.beginLaunch();
        memory.kernelStarted();
        try (TimeLimit _ = limit == null ? null : new TimeLimit(limit, event.cancellation(), event::stopAsOverdue)) {
            CodeUsage outcome = command.variant().code().run(launch);
            event.setOutcome(outcome);
            if (flight != null) {
                flight.finish(kernel.signature().name(), outcome);
            }
            runChildren();

        } catch (NoCodeException | LinkageError e) {
            // The JVM verifies some of a kernel's classes only when they first run.
            throw failure(NoCodeException.of(e).getMessage(), e);
        } catch (OutOfMemoryError e) {
            throw failure("there is no memory for its variables: " + e.getMessage(), e);
        } finally {
            memory.kernelEnded();
        }
    }

    private void runChildren() {
        for (ChildLaunch child = family.next(); child != null; child = family.next()) {
            event.noteOwnEnd();
            Launch launch = CommandObserver.of(kernel.context()).prepare(event, child, launchOf(child.launch()));
            child.launch().variant().code().run(launch);
        }
    }

    /** With no check to take it up, it is told once for each place, as it may be why a result is wrong. */
    private void misuse(Violation violation, NdRange range) {
        if (!CommandObserver.of(kernel.context()).misused(event, violation, range)
                && violation.check() == Check.ENQUEUE
                && kernel.program().isFirstFaultAt(violation.location())) {
            kernel.context().reporter().error(violation.message());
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

    private void print(byte[] text) {
        ClContext context = kernel.context();
        long room = context.platform().profile().get(Limit.PRINTF_BUFFER_SIZE);
        long before = printed.getAndAdd(text.length);
        if (before <= room && before + text.length > room) {
            CommandObserver.of(context)
                    .exceeded(event, Excess.of(command, Limit.PRINTF_BUFFER_SIZE, before + text.length));
        }
        context.reporter().printed(text);
    }

    /** A faulty access tends to repeat for many work-items and launches, so each place is reported once. */
    private void tolerate(Fault fault) {
        if (tolerated == null) {
            tolerated = fault;
        }
        if (kernel.program().isFirstFaultAt(fault.location())
                && !CommandObserver.of(kernel.context()).faulted(event, fault, true)) {
            kernel.context().reporter().fault(fault, true);
        }
    }
}
