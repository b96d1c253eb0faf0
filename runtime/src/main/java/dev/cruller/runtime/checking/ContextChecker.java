package dev.cruller.runtime.checking;

import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.Violation;
import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.findings.report.Sink;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.command.ChildLaunch;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.command.Excess;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.objects.ClProgram;
import dev.cruller.runtime.objects.ContextListener;
import dev.cruller.runtime.objects.DeviceBuild;
import dev.cruller.runtime.objects.ReleasedObject;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClQueue;
import dev.cruller.runtime.scheduling.CommandObserver;
import dev.cruller.runtime.settings.CheckSettings;
import dev.cruller.runtime.settings.SettingValues;
import dev.cruller.runtime.site.CallSite;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The observer of a context. It follows objects and commands, and hands each to the checks that are on. */
public final class ContextChecker implements CommandObserver {

    private final @Nullable Scope scope;
    private final CheckSettings checks;
    private final Reporter reporter;
    private final CommandChecks commands;
    private final LaunchChecks kernels;

    private final Map<ClEvent, TrackedCommand> unended = new ConcurrentHashMap<>();

    /** Who counts each object or shared allocation as a leak until it is released. */
    private final Map<Object, Leaks> creditors = new ConcurrentHashMap<>();

    private final boolean notesSites;

    private ContextChecker(@Nullable Scope scope, CheckSettings checks, ContextListener listener) {

        this.scope = scope;
        this.checks = checks;
        this.reporter = new Reporter(checks, listener);
        this.commands = new CommandChecks(checks, reporter);
        this.kernels = new LaunchChecks(checks, reporter, commands.setBytes());

        this.notesSites = !checks.on().isEmpty();
        Scope.noteWork(scope);
        if (!checks.on().isEmpty()) {
            Sink.ofProcess().noteWork();
        }
        ProcessEnd.arrange();
    }

    /** The observer for a context that this thread is making. */
    public static CommandObserver of(SettingValues settings, ContextListener listener) {
        Scope scope = Scope.current();
        CheckSettings checks = scope == null ? settings.checks() : scope.checks();
        return scope == null && checks.isIdle() && !Sink.ofProcess().isGathered()
                ? NONE
                : new ContextChecker(scope, checks, listener);
    }

    @Override
    public void made(ClObject object) {
        if (notesSites) {
            object.setMadeAt(CallSite.here());
        }
        if (object instanceof ClContext || !reporter.listener().releasesAll()) {
            owe(object, object.madeAt());
        }
        commands.made(object);
    }

    @Override
    public void released(ClObject object) {
        settle(object);
        commands.released(object);
        if (notesSites && object instanceof ClBuffer buffer && buffer.parent() == null && buffer.isAddressed()) {
            kernels.released(buffer);
        }
        // Only the C API can still name it, and most events never get a handle.
        if (notesSites && object.handle() != 0) {
            object.setRemains(
                    new ReleasedObject(object.noun(), ObjectNames.of(object), object.madeAt(), CallSite.here(), this));
        }
    }

    private void owe(Object owed, CallSite site) {
        if (checks.has(Check.LEAKS)) {
            Leaks leaks = Ledger.of(Scope.currentWithin(scope)).leaks;
            leaks.add(owed, site, reporter);
            creditors.put(owed, leaks);
        }
    }

    private void settle(Object owed) {
        if (creditors.remove(owed) instanceof Leaks leaks) {
            leaks.remove(owed);
        }
    }

    @Override
    public void refused(String call, ClException refusal, @Nullable ReleasedObject used) {
        if (notesSites) {
            RefusedCalls.report(reporter, Scope.currentWithin(scope), call, refusal, used);
        }
    }

    @Override
    public void built(ClProgram program, DeviceBuild build) {
        kernels.built(program, build);
    }

    @Override
    public boolean separatesMemory() {
        return checks.has(Check.HOST_MEMORY);
    }

    @Override
    public void preparingToMap(ClMemory root) {
        commands.preparingToMap(root);
    }

    @Override
    public void destroying(ClObject object) {
        if (!(object instanceof ClEvent)) {
            commands.destroying(object, Scope.currentWithin(scope));
        }
    }

    @Override
    public void allocated(ClMemory memory, @Nullable MemorySegment source) {
        commands.allocated(memory, source, Scope.currentWithin(scope));
    }

    @Override
    public void filled(MemorySegment bytes) {
        commands.filled(bytes);
    }

    @Override
    public void exposed(ClMemory memory) {
        commands.exposed(memory);
    }

    @Override
    public void freeing(MemorySegment bytes) {
        commands.freeing(bytes);
    }

    @Override
    public void allocatedShared(MemorySegment bytes, long flags) {
        commands.allocatedShared(bytes, flags);
        if (notesSites && !reporter.listener().releasesAll()) {
            owe(new Leaks.Shared(bytes, flags), CallSite.here());
        }
    }

    @Override
    public void readingShared(MemorySegment value, String name) {
        commands.readingShared(value, name, Scope.currentWithin(scope));
    }

    @Override
    public void freeingShared(MemorySegment bytes, long flags) {
        settle(new Leaks.Shared(bytes, flags));
        commands.freeingShared(bytes, flags, Scope.currentWithin(scope));
    }

    @Override
    public void enqueued(ClEvent event, Command work, List<ClEvent> waits, boolean blocking) {
        TrackedCommand command = new TrackedCommand(event, work, Scope.currentWithin(scope), reporter);
        unended.put(event, command);
        command.begin();
        // A command buffer retains the memory of its copies and fills, but a driver need not retain a kernel's
        // arguments.
        if (command.step() == null || work instanceof Command.KernelLaunch) {
            for (ClObject object : work.uses()) {
                if (object instanceof ClMemory
                        && object.referenceCount() == 0
                        && object.remains() instanceof ReleasedObject remains) {
                    commands.usesReleased(command, remains);
                }
            }
        }
        commands.enqueued(command, waits, blocking);
    }

    @Override
    public void together(Runnable enqueues) {
        commands.together(enqueues);
    }

    @Override
    public Command starting(ClEvent event, Command work) {
        return commands.starting(commandOf(event));
    }

    @Override
    public void exceeded(ClEvent event, Excess excess) {
        commands.exceeded(commandOf(event), excess);
    }

    @Override
    public Launch prepare(ClEvent event, Launch launch) {
        TrackedCommand command = commandOf(event);
        Command.KernelLaunch run = (Command.KernelLaunch) command.work;
        Launch checked = kernels.prepare(command, run, launch);
        if (Scope.nearestOpen(command.scope) instanceof Scope open) {
            open.history().add(run, checked);
        }
        return checked;
    }

    @Override
    public Launch prepare(ClEvent event, ChildLaunch child, Launch launch) {
        TrackedCommand command = commandOf(event);
        command.child = child;
        return kernels.prepare(command, child.launch(), launch);
    }

    @Override
    public boolean misused(ClEvent event, Violation violation, NdRange range) {
        return kernels.misused(commandOf(event), violation, range);
    }

    @Override
    public boolean faulted(ClEvent event, Fault fault, boolean tolerated) {
        TrackedCommand command = commandOf(event);
        return command.work instanceof Command.KernelLaunch run && kernels.faulted(command, run, fault, tolerated);
    }

    @Override
    public void failed(ClEvent event, String why) {
        TrackedCommand command = commandOf(event);
        reporter.report(command.failure(why), command.scope);
    }

    @Override
    public void ending(ClEvent event) {
        TrackedCommand command = unended.remove(event);
        if (command == null) {
            commands.userEventEnding(event);
            return;
        }
        try {
            command.touched.forEach(part -> command.accesses.addAll(MemoryUse.of(part)));
            command.touched = List.of();
            commands.ending(command);
        } catch (RuntimeException | Error e) {
            reporter.reportAlways(command.failure("its checks failed with " + e), command.scope);
        } finally {
            command.end();
        }
    }

    @Override
    public void flushed(ClQueue queue) {
        commands.flushed(queue);
    }

    @Override
    public void awaiting(List<ClEvent> events) {
        commands.awaiting(events);
    }

    @Override
    public void draining(ClQueue queue) {
        commands.draining(queue);
    }

    @Override
    public void drained(ClQueue queue) {
        commands.drained(queue);
    }

    @Override
    public int polled(ClEvent event, int status) {
        return commands.polled(event, status);
    }

    @Override
    public boolean holdsBack(ClEvent event, Runnable register) {
        return commands.holdsBack(event, register);
    }

    /** The work that the check of order has done, for a test of how that grows. */
    long orderSteps() {
        return commands.orderSteps();
    }

    @Override
    public List<Finding> findings() {
        return reporter.findings();
    }

    private TrackedCommand commandOf(ClEvent event) {
        return Objects.requireNonNull(unended.get(event));
    }
}
