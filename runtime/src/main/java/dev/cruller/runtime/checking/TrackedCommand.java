package dev.cruller.runtime.checking;

import static dev.cruller.runtime.Cl.CL_COMMAND_COMMAND_BUFFER_KHR;

import dev.cruller.backend.ArgumentElements;
import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Touched;
import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.findings.report.Sink;
import dev.cruller.ir.Location;
import dev.cruller.runtime.command.ChildLaunch;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.memory.Box;
import dev.cruller.runtime.objects.BoundArgument;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.scheduling.BufferPart;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.site.CallSite;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the checks know of one command. Until it ends, only the thread that runs it changes it. */
final class TrackedCommand {
    final ClEvent event;
    final Command work;
    final @Nullable Scope scope;
    final CallSite site;
    final Reporter reporter;
    private final AtomicBoolean isOpen = new AtomicBoolean(true);

    /** The memory that it was given, by which findings name an address. */
    private final List<Region> regions = new ArrayList<>();

    final List<MemoryUse> accesses = new ArrayList<>();

    /** Those of its memory that the host had mapped when it started. */
    List<OpenMappings.Mapping> mappings = List.of();

    /** Whether a launch must note the bytes that it uses. */
    boolean isTraced;

    /** What a launch has used so far, with all that it has enqueued. */
    List<Touched> touched = List.of();

    /** Of the launches that descend from it, the one that is running or ran last. */
    @Nullable
    ChildLaunch child;

    boolean hasRun;

    /** Where a launch got an error for an address that it made from a bad value. All its threads add to this. */
    final Queue<Location> badAddresses = new ConcurrentLinkedQueue<>();

    private record Region(
            String name, MemorySegment bytes, @Nullable ClMemory memory) {}

    TrackedCommand(ClEvent event, Command work, @Nullable Scope scope, Reporter reporter) {
        this.reporter = reporter;
        this.event = event;
        this.work = work;
        this.scope = scope;
        this.site = event.madeAt();
        if (work instanceof Command.KernelLaunch run) {
            addArguments(run);
        }
        for (ClObject object : work.uses()) {
            if (object instanceof ClMemory memory) {
                regions.add(new Region(ObjectNames.of(memory), memory.bytes(), memory));
            }
        }
        List<Box> boxes =
                switch (work) {
                    case Command.Copy copy -> List.of(copy.source(), copy.target());
                    case Command.Fill fill -> List.of(fill.target());
                    case Command.Map map -> List.of(map.region());
                    default -> List.of();
                };
        for (Box box : boxes) {
            if (box.bytes().isNative()) {
                MemorySegment shared = event.context().svm().find(box.bytes().address());
                regions.add(
                        shared == null
                                ? new Region(ObjectNames.HOST, box.bytes(), null)
                                : new Region(
                                        ObjectNames.ofShared(
                                                shared, event.context().svm().flagsAt(shared.address())),
                                        shared,
                                        null));
            }
        }
    }

    private void addArguments(Command.KernelLaunch run) {
        for (int i = 0; i < run.arguments().size(); i++) {
            BoundArgument binding = run.arguments().get(i);
            String name = "argument " + i + " '"
                    + run.kernel().signature().parameters().get(i).name() + "'";
            if (binding.memory() instanceof ClMemory memory) {
                regions.add(new Region(name, memory.bytes(), memory));
            } else if (binding.value() instanceof Argument.Memory pointer) {
                regions.add(new Region(name, pointer.object(), null));
            }
        }
    }

    /** Enters it with all who wait for it at their end. */
    void begin() {
        Scope.noteWork(scope);
        Ledger.of(scope).enqueued(this);
        Ledger.OF_PROCESS.enqueued(this);
        if (isMissedIfLost()) {
            Sink.ofProcess().countUnended(1);
        }
    }

    /** Takes it out again, if that has not been done. */
    void end() {
        Ledger.of(scope).ended(this);
        if (isOpen.getAndSet(false) && isMissedIfLost()) {
            Sink.ofProcess().countUnended(-1);
        }
        Ledger.OF_PROCESS.ended(this);
    }

    /** PyOpenCL enqueues an unmap when it frees an array, and nobody waits for that. A command buffer is missed for its commands. */
    private boolean isMissedIfLost() {
        return !(work instanceof Command.Unmap) && !isBufferEdge() && reporter.checks(Check.UNFINISHED, scope);
    }

    boolean isBufferEdge() {
        return work.type() == CL_COMMAND_COMMAND_BUFFER_KHR;
    }

    /** The finding that it failed, for another reason than a work-item's fault. */
    Finding failure(String why) {
        return Finding.ofHost(
                Check.FAILURES, kernel(), reporter.place(site), name(), name() + " failed: " + why, List.of());
    }

    String name() {
        return step() instanceof BufferPart.Step step && !(work instanceof Command.Marker)
                ? plainName() + " (command " + step.recorded().number() + " of a command buffer)"
                : plainName();
    }

    private String plainName() {
        return work instanceof Command.KernelLaunch run
                ? ObjectNames.of(run.kernel())
                : ObjectNames.ofCommand(event.type());
    }

    /** Null unless it was recorded in a command buffer. */
    BufferPart.@Nullable Step step() {
        return event.part() instanceof BufferPart.Step step ? step : null;
    }

    /** Where it was recorded, if it was. */
    Stream<HostFindings.Remark> recording() {
        return Stream.ofNullable(step())
                .map(step -> new HostFindings.Remark(step.recorded().site(), plainName() + " was recorded here"));
    }

    String kernel() {
        return work instanceof Command.KernelLaunch run
                ? run.kernel().signature().title()
                : "";
    }

    Stream<ClMemory> memories() {
        return regions.stream().map(Region::memory).filter(Objects::nonNull).distinct();
    }

    boolean wasGiven(MemorySegment bytes) {
        return regions.stream()
                .anyMatch(region -> region.bytes().asOverlappingSlice(bytes).isPresent());
    }

    /** Notes an access, unless it is to a Java array, which has no address to compare. */
    void add(MemoryUse.Kind kind, Box box) {
        if (box.bytes().isNative()) {
            accesses.add(MemoryUse.of(kind, box));
        }
    }

    String objectAt(long address) {
        return regionAt(address) instanceof Region region ? region.name() : "memory";
    }

    /** Such as "kernel scale writes a[2]", or "a fill writes at offset 8 of a buffer of 16 bytes". */
    String describe(MemoryUse access, long address) {
        return name() + " " + access.kind.verb() + " " + placeOf(address);
    }

    private String placeOf(long address) {
        if (work instanceof Command.KernelLaunch run) {
            List<Argument> arguments =
                    run.arguments().stream().map(BoundArgument::argument).toList();
            for (int i = 0; i < arguments.size(); i++) {
                long offset = address - arguments.get(i).memory().address();
                if (offset >= 0 && offset < arguments.get(i).memory().byteSize()) {
                    return ArgumentElements.nameOf(run.kernel().signature(), arguments, i, offset);
                }
            }
        }
        return regionAt(address) instanceof Region region
                ? "at offset " + (address - region.bytes().address()) + " of " + region.name()
                : "memory that is none of its arguments";
    }

    private @Nullable Region regionAt(long address) {
        for (Region region : regions) {
            long offset = address - region.bytes().address();
            if (offset >= 0 && offset < region.bytes().byteSize()) {
                return region;
            }
        }
        return null;
    }
}
