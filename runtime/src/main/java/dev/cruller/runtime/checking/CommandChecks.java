package dev.cruller.runtime.checking;

import static dev.cruller.runtime.Cl.CL_QUEUED;
import static dev.cruller.runtime.Cl.CL_RUNNING;

import dev.cruller.backend.launch.SetBytes;
import dev.cruller.findings.Check;
import dev.cruller.runtime.checking.CommandGraph.Node;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.command.Excess;
import dev.cruller.runtime.memory.Box;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.objects.ReleasedObject;
import dev.cruller.runtime.scheduling.ClCommandBuffer;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClQueue;
import dev.cruller.runtime.settings.CheckSettings;
import dev.cruller.runtime.site.CallSite;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The checks of a context's commands as the host enqueues them and waits for them. One lock guards them all, so that what
 * a host may rely on has happened by the time that any of its threads learns of it. No kernel, transfer or callback runs
 * under that lock.
 */
final class CommandChecks {
    private final CheckSettings checks;

    /** Whether no check is on, as in a run that only counts coverage. Commands are then not followed. */
    private final boolean idle;

    private final HostFindings findings;
    private final CommandGraph graph = new CommandGraph();
    private final CommandOrder order = new CommandOrder();
    private final MemoryChecks memory;
    private final @Nullable MissingFlushes flushes;
    private final SimultaneousUse simultaneous;
    private final AtomicKernels atomicKernels = new AtomicKernels();

    CommandChecks(CheckSettings checks, Reporter reporter) {
        this.checks = checks;
        this.idle = checks.on().isEmpty();
        this.findings = new HostFindings(reporter);
        this.simultaneous = new SimultaneousUse(findings);
        this.memory = new MemoryChecks(checks, findings);
        this.flushes = checks.has(Check.FLUSH) ? new MissingFlushes(this, findings) : null;
    }

    SetBytes setBytes() {
        return memory.values().setBytes();
    }

    synchronized long orderSteps() {
        return order.steps();
    }

    void made(ClObject object) {
        hostCall(() -> {
            if (object instanceof ClQueue queue) {
                graph.add(queue);
            }
        });
    }

    void released(ClObject object) {
        if (object instanceof ClQueue queue) {
            flushed(queue);
        }
        hostCall(() -> {
            if (object instanceof ClMemory released) {
                memory.released(released);
            }
        });
    }

    void destroying(ClObject object, @Nullable Scope scope) {
        locked(() -> {
            switch (object) {
                case ClMemory destroyed -> {
                    memory.destroying(destroyed, scope);
                    if (destroyed.parent() == null && destroyed.hasHostView()) {
                        order.freeing(destroyed.hostBytes());
                    }
                }
                case ClQueue queue -> graph.remove(queue);
                case ClCommandBuffer buffer -> simultaneous.forget(buffer);
                case ClContext _ -> memory.clear();
                default -> {}
            }
        });
    }

    void allocated(ClMemory object, @Nullable MemorySegment source, @Nullable Scope scope) {
        locked(() -> memory.allocated(object, source, scope));
    }

    synchronized void preparingToMap(ClMemory root) {
        memory.preparingToMap(root);
    }

    synchronized void allocatedShared(MemorySegment bytes, long flags) {
        memory.allocatedShared(bytes, flags);
    }

    synchronized void filled(MemorySegment bytes) {
        memory.values().set(Box.of(bytes));
    }

    synchronized void exposed(ClMemory object) {
        memory.values().forget(object.root().bytes());
    }

    synchronized void freeing(MemorySegment bytes) {
        memory.values().forget(bytes);
        order.freeing(bytes);
    }

    void readingShared(MemorySegment value, String name, @Nullable Scope scope) {
        locked(() -> memory.readingShared(value, name, scope));
    }

    void freeingShared(MemorySegment bytes, long flags, @Nullable Scope scope) {
        locked(() -> {
            graph.unseenCommands()
                    .filter(command -> command.wasGiven(bytes))
                    .findFirst()
                    .ifPresent(user -> findings.add(
                            Check.RELEASED,
                            scope,
                            CallSite.here(),
                            user.kernel(),
                            ObjectNames.sharedNoun(flags),
                            ObjectNames.ofShared(bytes, flags)
                                    + " is freed, but the host has not waited for a command that uses it",
                            new HostFindings.Remark(user.site, user.name() + " was enqueued here")));
            memory.freeingShared(bytes, scope);
            freeing(bytes);
        });
    }

    void enqueued(TrackedCommand command, List<ClEvent> waits, boolean blocking) {
        if (command.work instanceof Command.KernelLaunch launch && checks.has(Check.LIMITS)) {
            Excess.of(launch).forEach(excess -> exceeded(command, excess));
        }
        hostCall(() -> {
            Node node = graph.enqueued(command, waits);
            memory.enqueued(node, blocking);
            simultaneous.enqueued(node);
            if (flushes != null) {
                flushes.enqueued();
            }
        });
    }

    void together(Runnable enqueues) {
        synchronized (this) {
            enqueues.run();
        }
        findings.report();
    }

    /** A command is given memory that the host has released, and that something else happens to keep alive. */
    void usesReleased(TrackedCommand command, ReleasedObject remains) {
        findings.add(
                reporter -> RefusedCalls.useOf(
                        remains, command.name(), command.kernel(), reporter.place(command.site), reporter),
                command.scope);
    }

    void exceeded(TrackedCommand command, Excess excess) {
        if (idle) {
            return;
        }
        findings.add(Check.LIMITS, command, excess.limit().toString(), excess.description());
    }

    /** Gives the command to run in its place. */
    Command starting(TrackedCommand command) {
        if (idle) {
            return command.work;
        }
        boolean signals = command.work instanceof Command.KernelLaunch launch
                && command.event.context().svm().hasAtomics()
                && atomicKernels.includes(launch.variant().signature());
        try {
            synchronized (this) {
                Node node = nodeOf(command);
                // The host's own code knows that all before it has ended, and so may a host that a kernel signals.
                if (signals || command.work instanceof Command.HostCall) {
                    see(graph.seen(node));
                }
                Command due = memory.starting(node, signals);
                command.isTraced |= checks.has(Check.ORDER) && graph.mayOverlap(node);
                return due;
            }
        } finally {
            findings.report();
        }
    }

    void ending(TrackedCommand command) {
        locked(() -> {
            Node node = nodeOf(command);
            command.hasRun = true;
            List<Node> overdue = graph.ending(node);
            memory.ending(command, graph.isIdle());
            if (!checks.has(Check.ORDER) || signalsThroughSharedMemory(command)) {
                command.accesses.clear();
            }
            order.ending(node).forEach(clash -> clash.reportUnordered(findings));
            simultaneous.ending(node);
            see(overdue);
        });
    }

    void userEventEnding(ClEvent event) {
        hostCall(() -> graph.userEventEnding(event));
    }

    /** Atomics in shared virtual memory can order a kernel with the host or with another, and need no event. */
    private static boolean signalsThroughSharedMemory(TrackedCommand command) {
        return command.accesses.stream()
                .anyMatch(access -> access.kind == MemoryUse.Kind.ATOMIC
                        && command.event.context().svm().find(access.start) != null);
    }

    void flushed(ClQueue queue) {
        hostCall(() -> {
            graph.flushed(queue);
            if (flushes != null) {
                flushes.releaseInBackground();
            }
        });
    }

    /** The host blocks until some events have ended. */
    void awaiting(List<ClEvent> events) {
        blocking(() -> {
            events.stream().map(ClEvent::queue).filter(Objects::nonNull).forEach(graph::flushed);
            List<Node> nodes =
                    events.stream().map(graph::find).filter(Objects::nonNull).toList();
            nodes.forEach(graph::awaiting);
            return nodes;
        });
    }

    void draining(ClQueue queue) {
        blocking(() -> {
            graph.flushed(queue);
            graph.awaiting(queue);
            return graph.frontier(queue);
        });
    }

    void drained(ClQueue queue) {
        locked(() -> see(graph.drained(queue)));
    }

    /** Gives the status that the host may know. */
    int polled(ClEvent event, int status) {
        try {
            synchronized (this) {
                if (flushes != null) {
                    flushes.called();
                }
                if (!(graph.find(event) instanceof Node node)) {
                    return status;
                }
                if (flushes != null && !flushes.polled(node)) {
                    return CL_QUEUED;
                }
                if (status <= CL_RUNNING) {
                    see(graph.seen(node));
                }
                return status;
            }
        } finally {
            findings.report();
        }
    }

    /** Says whether it has taken over the registering of a callback. */
    synchronized boolean holdsBack(ClEvent event, Runnable register) {
        return flushes != null && graph.find(event) instanceof Node node && flushes.hold(node, register);
    }

    private void see(List<Node> nodes) {
        if (!nodes.isEmpty()) {
            memory.seen(nodes);
            order.retire(graph.oldestUnended());
        }
    }

    /** @param flush does the flush that a blocking call implies, and gives the commands that the call waits for */
    private void blocking(Supplier<Collection<Node>> flush) {
        List<Runnable> callbacks = new ArrayList<>();
        hostCall(() -> {
            Collection<Node> awaited = flush.get();
            if (flushes != null) {
                awaited.forEach(flushes::awaiting);
                callbacks.addAll(flushes.release());
            }
        });
        callbacks.forEach(Runnable::run);
    }

    private void hostCall(Runnable step) {
        locked(() -> {
            if (flushes != null) {
                flushes.called();
            }
            step.run();
        });
    }

    private void locked(Runnable step) {
        if (idle) {
            return;
        }
        synchronized (this) {
            step.run();
        }
        if (!Thread.holdsLock(this)) {
            findings.report();
        }
    }

    private Node nodeOf(TrackedCommand command) {
        return Objects.requireNonNull(graph.find(command.event));
    }
}
