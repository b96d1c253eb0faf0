package dev.cruller.runtime.debug.playback;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Cancellation;
import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.launch.FaultException;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.SetBytes;
import dev.cruller.backend.launch.Touched;
import dev.cruller.ir.Space;
import dev.cruller.ir.Variable;
import dev.cruller.runtime.api.Kernels;
import dev.cruller.runtime.api.Programs;
import dev.cruller.runtime.api.Queues;
import dev.cruller.runtime.capture.CaptureFile;
import dev.cruller.runtime.checking.ReplayChecks;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.family.Family;
import dev.cruller.runtime.objects.BoundArgument;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.objects.ClPlatform;
import dev.cruller.runtime.objects.ClProgram;
import dev.cruller.runtime.objects.ContextListener;
import dev.cruller.runtime.objects.ContextObserver;
import dev.cruller.runtime.objects.DeviceBuild;
import dev.cruller.runtime.replay.Replay;
import dev.cruller.runtime.scheduling.ClQueue;
import dev.cruller.runtime.scheduling.TimeLimit;
import dev.cruller.runtime.settings.SettingValues;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A capture's launch in a context of its own, which no check or report hears of, with memory that can be put back. */
public final class RestoredLaunch implements AutoCloseable {
    private final Deque<Runnable> releases = new ArrayDeque<>();
    private final List<MemorySegment> allocations = new ArrayList<>();
    private final List<MemorySegment> filled = new ArrayList<>();
    private final IdentityHashMap<MemorySegment, MemorySegment> originals = new IdentityHashMap<>();
    private final Command.KernelLaunch command;

    /** Takes the capture's own program, or a mended one. */
    public RestoredLaunch(CaptureFile file, SettingValues settings, byte[] binary) {
        try {
            command = restore(file, settings, binary);
            List<MemorySegment> changing = new ArrayList<>(allocations);
            variables().stream()
                    .filter(variable -> variable.space() == Space.GLOBAL)
                    .forEach(variable -> changing.add(memoryOf(variable)));
            Arena arena = Arena.ofShared();
            releases.push(arena::close);
            changing.forEach(bytes ->
                    originals.put(bytes, arena.allocate(bytes.byteSize()).copyFrom(bytes)));
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    private Command.KernelLaunch restore(CaptureFile file, SettingValues settings, byte[] binary) {
        ClDevice device = new ClPlatform(settings).device();
        ClContext context = own(new ClContext(
                List.of(device), new long[0], settings, ContextListener.STANDARD_STREAMS, new Observer()));
        ClProgram program = own(Programs.createWithBinary(context, List.of(device), List.of(binary)));
        Programs.build(program, List.of(), "");
        Replay replay =
                new Replay(file, own(Kernels.create(program, file.manifest().kernel())));
        releases.push(replay::close);
        ClQueue queue = own(Queues.create(context, device, 0));
        return replay.launch(queue);
    }

    private <T extends ClObject> T own(T object) {
        releases.push(object::release);
        return object;
    }

    /** Notes the memory that the capture brings, and which of it has values. */
    private final class Observer implements ContextObserver {
        @Override
        public void allocated(ClMemory memory, @Nullable MemorySegment source) {
            if (source == null) {
                allocations.add(memory.bytes());
            }
        }

        @Override
        public void allocatedShared(MemorySegment bytes, long flags) {
            allocations.add(bytes);
        }

        @Override
        public void filled(MemorySegment bytes) {
            filled.add(bytes);
        }
    }

    public Command.KernelLaunch command() {
        return command;
    }

    DeviceBuild build() {
        return command.kernel().program().build(command.variant().device());
    }

    List<MemorySegment> allocations() {
        return allocations;
    }

    /** The program's global and constant variables. */
    List<Variable> variables() {
        return Objects.requireNonNull(build().unit()).variables();
    }

    MemorySegment memoryOf(Variable variable) {
        return Objects.requireNonNull(build().code()).memoryOf(variable);
    }

    /** Puts all memory back as it was before the launch, and says which bytes then have values. */
    SetBytes reset() {
        originals.forEach(MemorySegment::copyFrom);
        SetBytes setBytes = new SetBytes();
        allocations.forEach(setBytes::track);
        filled.forEach(setBytes::set);
        return setBytes;
    }

    /** The launch on one thread, and in the order that it had if that was shuffled. What it enqueues is taken, and never runs. */
    Launch launch(@Nullable CodeKind code, Consumer<byte[]> printed, @Nullable Consumer<Fault> faults) {
        List<Argument> arguments =
                command.arguments().stream().map(BoundArgument::argument).toList();
        Launch launch = new Launch(
                        command.range(),
                        arguments,
                        command.variant().subGroupSize(),
                        1,
                        code,
                        new Cancellation(),
                        printed,
                        faults)
                .within(new Family(command, (_, _) -> {}));
        OptionalLong seed = command.kernel().context().settings().schedule();
        return seed.isPresent() ? launch.shuffled(seed.getAsLong()) : launch;
    }

    /** Runs it on ordinary code, up to a fault if it has one, and tells which bytes it accessed. */
    public List<Touched> runForAccesses() {
        List<Touched> touched = new ArrayList<>();
        SettingValues settings = command.kernel().context().settings();
        Launch launch = launch(null, _ -> {}, settings.toleratesBounds() ? _ -> {} : null)
                .checked(ReplayChecks.accesses(command, reset(), touched::addAll));
        try (TimeLimit _ = settings.timeLimit() instanceof Duration limit
                ? new TimeLimit(limit, launch.cancellation(), launch.cancellation()::request)
                : null) {
            command.variant().code().run(launch);
        } catch (FaultException _) {
            // What it wrote before still counts.
        }
        return touched;
    }

    @Override
    public void close() {
        while (!releases.isEmpty()) {
            releases.pop().run();
        }
    }
}
