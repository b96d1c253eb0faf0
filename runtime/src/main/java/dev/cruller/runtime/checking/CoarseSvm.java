package dev.cruller.runtime.checking;

import dev.cruller.findings.Check;
import dev.cruller.runtime.checking.HostFindings.Remark;
import dev.cruller.runtime.memory.Allocation;
import dev.cruller.runtime.memory.DeviceMemory;
import dev.cruller.runtime.memory.Poison;
import dev.cruller.runtime.objects.SvmHeap;
import dev.cruller.runtime.site.CallSite;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps coarse-grain SVM from a host that has not mapped it. Host and kernels must use one address, so while no command
 * is pending the contents are put aside and poison takes their place. The lock of {@link CommandChecks} guards it.
 */
final class CoarseSvm {
    private final HostFindings findings;
    private final OpenMappings mappings;
    private final WrittenBytes values;
    private final NavigableMap<Long, Block> blocks = new TreeMap<>();
    private final Set<Block> hidden = new LinkedHashSet<>();
    private final Set<Block> shown = new LinkedHashSet<>();

    /** What each mapping for reading held at first. */
    private final Map<OpenMappings.Mapping, Allocation> lent = new HashMap<>();

    /** Calls read outside the lock, so a block stays shown until the calling thread goes on to enqueue a command. */
    private final Set<Reading> readings = new HashSet<>();

    private record Reading(Thread thread, Block block) {}

    private static final class Block {
        final MemorySegment bytes;
        final long flags;
        final CallSite madeAt = CallSite.here();

        /** Null if it is shown, or has never been. */
        @Nullable
        Allocation contents;

        Block(MemorySegment bytes, long flags) {
            this.flags = flags;
            this.bytes = bytes;
        }
    }

    CoarseSvm(HostFindings findings, OpenMappings mappings, WrittenBytes values) {
        this.findings = findings;
        this.mappings = mappings;
        this.values = values;
    }

    /** Takes an allocation that is all poison. */
    void add(MemorySegment bytes, long flags) {
        Block block = new Block(bytes, flags);
        blocks.put(bytes.address(), block);
        hidden.add(block);
    }

    /** Comes while its mappings are still open. */
    void remove(MemorySegment bytes, @Nullable Scope scope) {
        if (blocks.remove(bytes.address()) instanceof Block block) {
            show(block, scope, CallSite.here());
            shown.remove(block);
            readings.removeIf(reading -> reading.block().equals(block));
            mappings.overlapping(bytes).stream()
                    .map(lent::remove)
                    .filter(Objects::nonNull)
                    .forEach(DeviceMemory::freeOnHost);
        }
    }

    void clear() {
        Stream.concat(hidden.stream().map(block -> block.contents), lent.values().stream())
                .filter(Objects::nonNull)
                .forEach(DeviceMemory::freeOnHost);
        hidden.clear();
        lent.clear();
    }

    /** A kernel may follow a pointer into any allocation. */
    void showAll(TrackedCommand command) {
        List.copyOf(hidden).forEach(block -> show(block, command.scope, command.site));
    }

    /** Shows the allocation in which some bytes start, if there is one. */
    void show(MemorySegment bytes, @Nullable Scope scope, CallSite site) {
        if (find(bytes) instanceof Block block) {
            show(block, scope, site);
        }
    }

    /** A call reads its argument as the host would. It gets the true bytes, so that the one cause has one finding. */
    void readByCall(MemorySegment value, String name, @Nullable Scope scope) {
        if (!(find(value) instanceof Block block)) {
            return;
        }
        CallSite site = CallSite.here();
        boolean wasWritten = showToCall(block, scope, site);
        if (!wasWritten && mappings.overlapping(value).stream().allMatch(mapping -> mapping.isGivenBack)) {
            reportUse(
                    block,
                    "the call reads its " + name + " from",
                    value.address() - block.bytes.address(),
                    scope,
                    site);
        }
    }

    /** The call that makes a memory object is about to copy these bytes into it. */
    void copiedByCall(MemorySegment bytes, @Nullable Scope scope, CallSite site) {
        if (find(bytes) instanceof Block block) {
            showToCall(block, scope, site);
        }
    }

    void enqueued() {
        if (!readings.isEmpty()) {
            readings.removeIf(reading -> reading.thread().equals(Thread.currentThread()));
        }
    }

    /** Comes when the last command ends. */
    void hide(Allowance allowance) {
        for (Iterator<Block> left = shown.iterator(); left.hasNext(); ) {
            Block block = left.next();
            if (!mappings.overlapping(block.bytes).isEmpty()
                    || readings.stream().anyMatch(reading -> reading.block().equals(block))) {
                continue;
            }
            if (!allowance.spend(block.bytes.byteSize()) || !(copyOf(block.bytes) instanceof Allocation contents)) {
                return;
            }
            block.contents = contents;
            Poison.fill(block.bytes);
            left.remove();
            hidden.add(block);
        }
    }

    void mapped(OpenMappings.Mapping mapping) {
        MemorySegment region = mapping.map.region().bytes();
        if (!mapping.map.forWriting()
                && mapping.map.region().isContiguous()
                && find(region) != null
                && copyOf(region) instanceof Allocation copy) {
            lent.put(mapping, copy);
        }
    }

    void unmapping(TrackedCommand unmap, OpenMappings.Mapping mapping) {
        if (lent.remove(mapping) instanceof Allocation copy) {
            mapping.checkUnchanged(unmap, mapping.map.region().bytes().mismatch(copy.bytes()), findings);
            DeviceMemory.freeOnHost(copy);
        }
    }

    private @Nullable Block find(MemorySegment bytes) {
        Map.Entry<Long, Block> below = bytes.isNative() ? blocks.floorEntry(bytes.address()) : null;
        return below != null
                        && bytes.address() - below.getKey()
                                < below.getValue().bytes.byteSize()
                ? below.getValue()
                : null;
    }

    private boolean showToCall(Block block, @Nullable Scope scope, CallSite site) {
        readings.add(new Reading(Thread.currentThread(), block));
        return show(block, scope, site);
    }

    /** Gives whether the host has written it meanwhile. */
    private boolean show(Block block, @Nullable Scope scope, CallSite site) {
        if (!hidden.remove(block)) {
            return false;
        }
        shown.add(block);
        long change = Poison.firstChange(block.bytes);
        if (change >= 0) {
            reportUse(block, "the host has written at", change, scope, site);
            // The one cause needs no second finding.
            values.adopt(block.bytes);
            Poison.fill(block.bytes);
        }
        if (block.contents instanceof Allocation contents) {
            block.bytes.copyFrom(contents.bytes());
            DeviceMemory.freeOnHost(contents);
            block.contents = null;
        }
        return change >= 0;
    }

    private void reportUse(Block block, String use, long offset, @Nullable Scope scope, CallSite site) {
        findings.add(
                Check.HOST_MEMORY,
                scope,
                site,
                "",
                ObjectNames.sharedNoun(block.flags),
                use + " offset " + offset + " of " + ObjectNames.ofShared(block.bytes, block.flags)
                        + ((block.flags & SvmHeap.NEVER_MAPPED) != 0
                                ? ", which is device memory"
                                : ", which is coarse-grain and was not mapped"),
                new Remark(block.madeAt, "it was allocated here"));
    }

    private static @Nullable Allocation copyOf(MemorySegment bytes) {
        Allocation copy = DeviceMemory.allocateOnHost(bytes.byteSize());
        if (copy != null) {
            copy.bytes().copyFrom(bytes);
        }
        return copy;
    }
}
