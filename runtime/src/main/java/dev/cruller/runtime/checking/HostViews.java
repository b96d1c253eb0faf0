package dev.cruller.runtime.checking;

import static dev.cruller.runtime.Cl.CL_MEM_USE_HOST_PTR;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.cruller.backend.launch.ByteFlags;
import dev.cruller.findings.Check;
import dev.cruller.runtime.checking.HostFindings.Remark;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.memory.Allocation;
import dev.cruller.runtime.memory.Box;
import dev.cruller.runtime.memory.DeviceMemory;
import dev.cruller.runtime.memory.HostPages;
import dev.cruller.runtime.memory.Poison;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.site.CallSite;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The objects that the host sees at another address than the device: those over a host pointer, and those that it has
 * mapped. Bytes cross only in a map, an unmap or a transfer. A copy of what the host last had shows what it has written
 * at other times. The lock of {@link CommandChecks} guards it.
 */
final class HostViews {
    private final HostFindings findings;
    private final PendingTransfers transfers;
    private final OpenMappings mappings;
    private final Map<ClMemory, View> views = new HashMap<>();

    /** What the host had changed behind an object when a command started. It matters if the command reads that. */
    private final Map<TrackedCommand, List<Stale>> stale = new HashMap<>();

    private static final class View {
        final ClMemory root;
        final MemorySegment host;
        final Allocation room;

        @Nullable
        TrackedCommand lastUnmap;

        View(ClMemory root) {
            this.root = root;
            this.host = root.hostBytes();
            this.room = ClMemory.allocateOnHost(root.size());
        }

        boolean isLent() {
            return root.has(CL_MEM_USE_HOST_PTR);
        }

        MemorySegment known() {
            return room.bytes();
        }

        Box inHost(Box device) {
            return device.moved(root.bytes(), host);
        }

        Box inKnown(Box device) {
            return device.moved(root.bytes(), known());
        }

        /** Takes what the host now has for some of the device's bytes as no news. */
        void accept(long address, long length) {
            long offset = address - root.bytes().address();
            MemorySegment.copy(host, offset, known(), offset, length);
        }
    }

    private record Stale(View view, MemoryUse bytes) {}

    HostViews(HostFindings findings, PendingTransfers transfers, OpenMappings mappings) {
        this.findings = findings;
        this.transfers = transfers;
        this.mappings = mappings;
    }

    /** Comes before the host has the view of an object that it did not lend. */
    void add(ClMemory root) {
        if (root.hasHostView() && !views.containsKey(root)) {
            View view = new View(root);
            if (!view.isLent()) {
                Poison.fill(view.host);
            }
            view.known().copyFrom(view.host);
            views.put(root, view);
        }
    }

    void remove(ClMemory root, @Nullable Scope scope) {
        if (!(views.remove(root) instanceof View view)) {
            return;
        }
        transfers.claim(view.host);
        if (!view.isLent() && changes(view, root.bytes()) instanceof MemoryUse changed) {
            reportLateWrite(view, changed, scope, CallSite.here());
        }
        DeviceMemory.freeOnHost(view.room);
    }

    /** Says whether the checks need to know which bytes the launch uses. */
    boolean launching(TrackedCommand command, Allowance allowance) {
        command.memories().forEach(memory -> {
            if (views.containsKey(memory.root()) && allowance.spend(memory.size())) {
                inspect(command, memory, memory.bytes());
            }
        });
        return stale.containsKey(command);
    }

    void copying(TrackedCommand command, Command.Copy copy) {
        if (copy.from() instanceof ClMemory from && views.get(from.root()) instanceof View view) {
            // A read may be of a Java array that has since moved, and then the old place says nothing.
            if (copy.to() != null || !view.isLent()) {
                inspect(command, from, copy.source().bytes());
            } else if (copy.target().bytes().isNative()
                    && copy.target().bytes().address()
                            == view.inHost(copy.source()).bytes().address()) {
                transfers.deliver(view.inHost(copy.source()).bytes());
                copy.source().copyTo(view.inKnown(copy.source()));
            }
        }
        overwriting(copy.to(), copy.target());
    }

    /** What the host did to bytes that the device no longer has is of no concern. */
    void overwriting(@Nullable ClMemory memory, Box target) {
        if (memory != null && views.get(memory.root()) instanceof View view && view.isLent()) {
            Box host = view.inHost(target);
            transfers.deliver(host.bytes());
            if (HostPages.areThere(host.bytes())) {
                host.copyTo(view.inKnown(target));
            }
        }
    }

    /** Comes before the mapping is open. */
    void mapping(CommandGraph.Node node, Command.Map map) {
        if (!(map.memory() instanceof ClMemory memory) || !(views.get(memory.root()) instanceof View view)) {
            return;
        }
        // As on a GPU, the host's own memory stays as it is, and the unmap hands over all of it.
        if (view.isLent() && map.invalidates()) {
            return;
        }
        inspect(node.command, memory, map.region().bytes());
        if (HostPages.areThere(map.view()) && !ClEvent.hostIsLeaving()) {
            map.region().copyTo(view.inKnown(map.region()));
            map.region().copyTo(transfers.targetFor(node, view.inHost(map.region())));
        }
    }

    /** Comes once the mapping is closed. */
    void unmapping(TrackedCommand unmap, OpenMappings.Mapping mapping) {
        Command.Map map = mapping.map;
        if (!(map.memory() instanceof ClMemory memory)
                || !(views.get(memory.root()) instanceof View view)
                || !HostPages.areThere(map.view())) {
            return;
        }
        Box host = view.inHost(map.region());
        transfers.deliver(host.bytes());
        if (map.forWriting()) {
            host.copyTo(map.region());
        } else {
            mapping.checkUnchanged(unmap, host.mismatch(view.inKnown(map.region())), findings);
        }
        if (!view.isLent() && mappings.overlapping(map.region().bytes()).isEmpty()) {
            transfers.claim(host.bytes());
            host.runs().forEach(Poison::fill);
        }
        host.copyTo(view.inKnown(map.region()));
        view.lastUnmap = unmap;
    }

    void ending(TrackedCommand command) {
        for (Stale changed : Objects.requireNonNullElse(stale.remove(command), List.<Stale>of())) {
            View view = changed.view();
            for (MemoryUse access : command.accesses) {
                long address = access.firstShared(changed.bytes(), 0);
                if (address >= 0 && (access.kind != MemoryUse.Kind.WRITE || command.work instanceof Command.Map)) {
                    findings.add(
                            Check.HOST_MEMORY,
                            command,
                            command.objectAt(address),
                            command.describe(access, address)
                                    + ", which the host has changed through its own pointer, with no map or write to tell the device",
                            new Remark(view.root.madeAt(), "it was made here with CL_MEM_USE_HOST_PTR"));
                    if (command.work instanceof Command.KernelLaunch) {
                        changed.bytes().forEachRun(view::accept);
                    }
                    break;
                } else if (address >= 0) {
                    access.forEachRun(view::accept);
                }
            }
        }
    }

    private void inspect(TrackedCommand command, ClMemory memory, MemorySegment device) {
        View view = Objects.requireNonNull(views.get(memory.root()));
        MemorySegment host = view.inHost(Box.of(device)).bytes();
        if (view.isLent() && ClEvent.hostIsLeaving()) {
            return;
        }
        if (view.isLent()) {
            transfers.deliver(host);
        }
        if (!HostPages.areThere(host)) {
            findings.add(
                    Check.HOST_MEMORY,
                    command,
                    memory.noun(),
                    command.name() + " uses " + ObjectNames.of(memory) + " whose memory the host has freed",
                    new Remark(view.root.madeAt(), "it was made here with CL_MEM_USE_HOST_PTR"));
        } else if (changes(view, device) instanceof MemoryUse changed) {
            if (view.isLent()) {
                stale.computeIfAbsent(command, _ -> new ArrayList<>()).add(new Stale(view, changed));
            } else {
                reportLateWrite(view, changed, command.scope, command.site);
            }
        }
    }

    private void reportLateWrite(View view, MemoryUse changed, @Nullable Scope scope, CallSite noticedAt) {
        String description = "the host has written at offset "
                + (changed.start - view.root.bytes().address()) + " of " + ObjectNames.of(view.root)
                + " through a mapped pointer, while that byte was not mapped";
        Remark[] remarks = view.lastUnmap == null
                ? new Remark[0]
                : new Remark[] {new Remark(view.lastUnmap.site, "it was last unmapped here")};
        findings.add(Check.HOST_MEMORY, scope, noticedAt, "", view.root.noun(), description, remarks);
        changed.forEachRun(view::accept);
    }

    /** Those of some of the device's bytes that the host has changed outside every mapping; null if there are none. */
    private @Nullable MemoryUse changes(View view, MemorySegment device) {
        MemorySegment host = view.inHost(Box.of(device)).bytes();
        MemorySegment known = view.inKnown(Box.of(device)).bytes();
        long size = device.byteSize();
        List<OpenMappings.Mapping> open = mappings.overlapping(device);
        ByteFlags changed = null;
        for (long at = 0, gap; (gap = MemorySegment.mismatch(host, at, size, known, at, size)) >= 0; ) {
            long start = at + gap;
            at = Math.min(size, endOfMapping(open, device.address() + start) - device.address());
            if (at > start) {
                continue;
            }
            do {
                at++;
            } while (at < size && host.get(JAVA_BYTE, at) != known.get(JAVA_BYTE, at));
            changed = changed == null ? new ByteFlags(device) : changed;
            changed.mark(device.address() + start, at - start, true);
        }
        return changed == null
                ? null
                : MemoryUse.of(MemoryUse.Kind.WRITE, device, changed).orElse(null);
    }

    /** The address itself if no mapping holds it. */
    private static long endOfMapping(List<OpenMappings.Mapping> open, long address) {
        for (OpenMappings.Mapping mapping : open) {
            if (mapping.access.start <= address && address < mapping.access.end) {
                return mapping.access.end;
            }
        }
        return address;
    }
}
