package dev.cruller.runtime.watch;

import static dev.cruller.runtime.Cl.CL_COMMAND_NATIVE_KERNEL;
import static dev.cruller.runtime.Cl.CL_COMMAND_SVM_FREE;

import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.launch.Launch;
import dev.cruller.report.CallSite;
import dev.cruller.report.Check;
import dev.cruller.report.Finding;
import dev.cruller.report.Journal;
import dev.cruller.report.Place;
import dev.cruller.runtime.Build;
import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.ClEvent;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClMemory;
import dev.cruller.runtime.ClObject;
import dev.cruller.runtime.ClProgram;
import dev.cruller.runtime.ClQueue;
import dev.cruller.runtime.ContextListener;
import dev.cruller.runtime.KernelRun;
import dev.cruller.runtime.Remains;
import dev.cruller.runtime.Settings;
import dev.cruller.runtime.Transfer;
import dev.cruller.runtime.Watcher;
import dev.cruller.runtime.Watching;
import dev.cruller.runtime.Work;
import dev.cruller.runtime.memory.Box;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The watcher of a context. It follows objects and commands, and hands each to the checks that are on. */
public final class ContextWatch implements Watcher {

    private final @Nullable Scope scope;
    private final Watching watching;
    private final Reporter reporter;
    private final BufferValues values = new BufferValues();
    private final KernelChecks kernels;
    private final @Nullable CommandOrder order;
    private final Mappings mappings = new Mappings();
    private final Map<ClEvent, Command> unended = new ConcurrentHashMap<>();

    /** Who counts each object or shared allocation as a leak until it is released. */
    private final Map<Object, Leaks> creditors = new ConcurrentHashMap<>();

    private final boolean notesSites;

    private ContextWatch(@Nullable Scope scope, Watching watching, ContextListener listener) {

        this.scope = scope;
        this.watching = watching;
        this.reporter = new Reporter(watching, listener);
        this.kernels = new KernelChecks(watching, reporter, values.setBytes());
        this.order = watching.has(Check.ORDER) || watching.has(Check.RELEASED) ? new CommandOrder() : null;
        this.notesSites = watching.watchesHost();
        ProcessEnd.arrange();
    }

    /** The watcher for a context that this thread is making. */
    public static Watcher of(Settings settings, ContextListener listener) {
        Scope scope = Scope.current();
        Watching watching = scope == null ? settings.watching() : scope.watching();
        return scope == null && watching.isIdle() && Journal.ofProcess() == null
                ? NONE
                : new ContextWatch(scope, watching, listener);
    }

    @Override
    public void made(ClObject object) {
        if (notesSites) {
            object.setMadeAt(CallSite.here());
        }
        if (object instanceof ClContext || !reporter.listener().releasesAll()) {
            owe(object, object.madeAt());
        }
        if (order != null && object instanceof ClQueue) {
            order.countQueue();
        }
    }

    @Override
    public void released(ClObject object) {
        settle(object);
        // Only the C API can still name it, and most events never get a handle.
        if (notesSites && object.handle() != 0) {
            object.setRemains(new Remains(object.noun(), Names.of(object), object.madeAt(), CallSite.here(), this));
        }
    }

    private void owe(Object owed, CallSite site) {
        if (watching.has(Check.LEAKS)) {
            Leaks leaks = Scope.currentWithin(scope) instanceof Scope open ? open.leaks() : ProcessEnd.LEAKS;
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
    public void refused(String call, ClException refusal, @Nullable Remains used) {
        if (notesSites) {
            Refusals.report(reporter, Scope.currentWithin(scope), call, refusal, used);
        }
    }

    @Override
    public void built(ClProgram program, Build build) {
        kernels.built(program, build);
    }

    @Override
    public void allocated(MemorySegment bytes, boolean filled) {
        if (watching.has(Check.UNSET)) {
            values.allocated(bytes, filled);
        }
    }

    @Override
    public void filled(MemorySegment bytes) {
        values.set(Box.of(bytes));
    }

    @Override
    public void exposed(ClMemory memory) {
        values.forget(memory.root().bytes());
    }

    @Override
    public void freeing(MemorySegment bytes) {
        values.forget(bytes);
        if (order != null) {
            order.freeing(bytes);
        }
    }

    @Override
    public void allocatedShared(MemorySegment bytes) {
        if (notesSites && !reporter.listener().releasesAll()) {
            owe(bytes, CallSite.here());
        }
    }

    @Override
    public void freeingShared(MemorySegment bytes) {
        settle(bytes);
        if (order != null && order.unseenUserOf(bytes) instanceof Command user) {
            reporter.report(Refusals.earlyFree(bytes, user, reporter), Scope.currentWithin(scope));
        }
        freeing(bytes);
    }

    @Override
    public void enqueued(ClEvent event, List<? extends ClObject> uses, List<ClEvent> waits, Work work) {
        Command command = new Command(event, uses, work, Scope.currentWithin(scope));
        unended.put(event, command);
        if (command.scope != null) {
            command.scope.unended().add(event);
        }
        if (order != null) {
            order.enqueued(command, waits);
        }
        for (ClObject object : uses) {
            // It is alive only because an earlier command happens not to have ended.
            if (object instanceof ClMemory
                    && object.referenceCount() == 0
                    && object.remains() instanceof Remains remains) {
                Place place = reporter.place(command.site);
                reporter.report(
                        Refusals.useOf(remains, command.name(), command.kernel(), place, reporter), command.scope);
            }
        }
    }

    @Override
    public void starting(ClEvent event) {
        Command command = commandOf(event);
        switch (command.work) {
            case Transfer.Copy(Box source, Box target) -> {
                command.add(Access.Kind.READ, source);
                command.add(Access.Kind.WRITE, target);
                values.copy(command, source, target);
            }
            case Transfer.Fill fill -> {
                command.add(Access.Kind.WRITE, fill.target());
                values.set(fill.target());
            }
            case Transfer.Map map -> {
                command.add(map.forWriting() ? Access.Kind.WRITE : Access.Kind.READ, map.region());
                mappings.add(command, map.memory(), command.accesses.getFirst());
                if (map.forWriting()) {
                    values.set(map.region());
                }
                return;
            }
            case Transfer.Unmap unmap -> {
                if (mappings.remove(unmap) instanceof Mappings.Mapping mapping
                        && mapping.access().kind() == Access.Kind.WRITE) {
                    command.accesses.add(mapping.access());
                }
                return;
            }
            default -> {
                if (event.type() == CL_COMMAND_NATIVE_KERNEL || event.type() == CL_COMMAND_SVM_FREE) {
                    runsHostCode(command);
                }
            }
        }
        if (watching.has(Check.MAPPED)) {
            command.mappings = mappings.concerning(command);
        }
    }

    private void runsHostCode(Command command) {
        command.memories().forEach(memory -> filled(memory.bytes()));
        if (order != null) {
            order.runsHostCode(command.event);
        }
    }

    @Override
    public Launch prepare(ClEvent event, Launch launch) {
        Command command = commandOf(event);
        boolean traced =
                !command.mappings.isEmpty() || (order != null && watching.has(Check.ORDER) && order.mayClash(event));
        return kernels.prepare(command, (KernelRun) command.work, launch, traced);
    }

    @Override
    public boolean faulted(ClEvent event, Fault fault, boolean tolerated) {
        Command command = commandOf(event);
        return command.work instanceof KernelRun run && kernels.faulted(command, run, fault, tolerated);
    }

    @Override
    public void ending(ClEvent event) {
        Command command = unended.remove(event);
        if (command != null) {
            checkMappings(command);
            if (signalsThroughSharedMemory(command)) {
                command.accesses.clear();
            }
        }
        for (Clash clash : order == null ? List.<Clash>of() : order.ending(event)) {
            reporter.report(clash.unordered(reporter), clash.command().scope);
        }
        if (command != null && command.scope != null) {
            command.scope.unended().remove(event);
        }
    }

    private void checkMappings(Command command) {
        for (Mappings.Mapping mapping : command.mappings) {
            if (Clash.between(command, command.accesses, mapping.command(), List.of(mapping.access()))
                    instanceof Clash clash) {
                reporter.report(clash.mapped(reporter), command.scope);
            }
        }
        command.mappings = List.of();
    }

    /** Atomics in shared virtual memory can order a kernel with the host or with another, and need no event. */
    private boolean signalsThroughSharedMemory(Command command) {
        return command.accesses.stream()
                .anyMatch(access -> access.kind() == Access.Kind.ATOMIC
                        && command.event.context().svm().find(access.span().address()) != null);
    }

    @Override
    public void awaiting(@Nullable ClEvent event) {
        if (order != null) {
            order.awaiting(event);
        }
    }

    @Override
    public void seen(ClEvent event) {
        if (order != null) {
            order.seen(event);
        }
    }

    @Override
    public void drained(ClQueue queue) {
        if (order != null) {
            order.drained(queue);
        }
    }

    @Override
    public List<Finding> findings() {
        return reporter.findings();
    }

    private Command commandOf(ClEvent event) {
        return Objects.requireNonNull(unended.get(event));
    }
}
