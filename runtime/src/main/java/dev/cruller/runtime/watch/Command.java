package dev.cruller.runtime.watch;

import dev.cruller.backend.launch.Argument;
import dev.cruller.report.CallSite;
import dev.cruller.runtime.Binding;
import dev.cruller.runtime.ClEvent;
import dev.cruller.runtime.ClMemory;
import dev.cruller.runtime.ClObject;
import dev.cruller.runtime.KernelRun;
import dev.cruller.runtime.Transfer;
import dev.cruller.runtime.Work;
import dev.cruller.runtime.memory.Box;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the checks know of one command. Until it ends, only the thread that runs it changes it. */
final class Command {
    final ClEvent event;
    final Work work;
    final @Nullable Scope scope;
    final CallSite site;

    /** The memory that it was given, by which findings name an address. */
    private final List<Region> regions = new ArrayList<>();

    final List<Access> accesses = new ArrayList<>();

    /** Those of its memory that the host had mapped when it started. */
    List<Mappings.Mapping> mappings = List.of();

    private record Region(
            String name, MemorySegment bytes, @Nullable ClMemory memory) {}

    Command(ClEvent event, List<? extends ClObject> uses, Work work, @Nullable Scope scope) {
        this.event = event;
        this.work = work;
        this.scope = scope;
        this.site = event.madeAt();
        if (work instanceof KernelRun run) {
            addArguments(run);
        }
        for (ClObject object : uses) {
            if (object instanceof ClMemory memory) {
                regions.add(new Region(Names.of(memory), memory.bytes(), memory));
            }
        }
        for (Box box : work instanceof Transfer.Copy copy
                ? List.of(copy.source(), copy.target())
                : work instanceof Transfer.Fill fill ? List.of(fill.target()) : List.<Box>of()) {
            if (box.bytes().isNative()) {
                MemorySegment shared = event.context().svm().find(box.bytes().address());
                regions.add(
                        shared == null
                                ? new Region("the host's memory", box.bytes(), null)
                                : new Region(Names.ofShared(shared), shared, null));
            }
        }
    }

    private void addArguments(KernelRun run) {
        for (int i = 0; i < run.bindings().size(); i++) {
            Binding binding = run.bindings().get(i);
            String name = "argument " + i + " '"
                    + run.kernel().signature().parameters().get(i).name() + "'";
            if (binding.memory() instanceof ClMemory memory) {
                regions.add(new Region(name, memory.bytes(), memory));
            } else if (binding.value() instanceof Argument.Memory pointer) {
                regions.add(new Region(name, pointer.object(), null));
            }
        }
    }

    String name() {
        return work instanceof KernelRun run ? Names.of(run.kernel()) : Names.ofCommand(event.type());
    }

    String kernel() {
        return work instanceof KernelRun run ? run.kernel().signature().name() : "";
    }

    Stream<ClMemory> memories() {
        return regions.stream().map(Region::memory).filter(Objects::nonNull).distinct();
    }

    boolean wasGiven(MemorySegment bytes) {
        return regions.stream()
                .anyMatch(region -> region.bytes().asOverlappingSlice(bytes).isPresent());
    }

    /** Notes an access, unless it is to a Java array, which has no address to compare. */
    void add(Access.Kind kind, Box box) {
        if (box.bytes().isNative()) {
            accesses.add(Access.of(kind, box));
        }
    }

    String objectAt(long address) {
        return regionAt(address) instanceof Region region ? region.name() : "memory";
    }

    /** Such as "kernel scale writes at offset 8 of argument 0 'a'". */
    String describe(Access access, long address) {
        String where = regionAt(address) instanceof Region region
                ? "at offset " + (address - region.bytes().address()) + " of " + region.name()
                : "memory that is none of its arguments";
        return name() + " " + access.kind().verb() + " " + where;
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
