package dev.cruller.runtime.checking;

import static dev.cruller.runtime.Cl.CL_COMMAND_NATIVE_KERNEL;
import static dev.cruller.runtime.Cl.CL_MEM_SVM_FINE_GRAIN_BUFFER;
import static dev.cruller.runtime.Cl.CL_MEM_USE_HOST_PTR;

import dev.cruller.backend.launch.ValueOrigin;
import dev.cruller.findings.Check;
import dev.cruller.runtime.checking.CommandGraph.Node;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.memory.Box;
import dev.cruller.runtime.memory.Poison;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.settings.CheckSettings;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Follows what commands do to memory, and hands that to the checks of memory that are on. With {@code host-memory} it also
 * moves bytes between the host's memory and the device's. The lock of {@link CommandChecks} guards it.
 */
final class MemoryChecks {
    private final boolean separate;
    private final boolean tracksUnset;
    private final boolean checksMappings;
    private final boolean checksLoans;
    private final HostFindings findings;
    private final Allowance allowance = new Allowance();
    private final WrittenBytes values = new WrittenBytes();
    private final OpenMappings mappings = new OpenMappings();
    private final PendingTransfers transfers;
    private final HostViews views;
    private final CoarseSvm coarse;
    private final OverlappingLoans loans;

    MemoryChecks(CheckSettings checks, HostFindings findings) {
        this.separate = checks.has(Check.HOST_MEMORY);
        this.tracksUnset = checks.has(Check.UNSET);
        this.checksMappings = separate || checks.has(Check.MAPPED);
        this.checksLoans = checks.has(Check.ALIASING);
        this.findings = findings;
        this.transfers = new PendingTransfers(findings);
        this.views = new HostViews(findings, transfers, mappings);
        this.coarse = new CoarseSvm(findings, mappings, values);
        this.loans = new OverlappingLoans(findings);
    }

    WrittenBytes values() {
        return values;
    }

    /** @param source the host's memory that it is copied from or made over; null if there is none */
    void allocated(ClMemory memory, @Nullable MemorySegment source, @Nullable Scope scope) {
        if (memory.has(CL_MEM_USE_HOST_PTR)) {
            views.add(memory);
            if (checksLoans) {
                loans.add(memory);
            }
        } else if (source != null) {
            coarse.copiedByCall(source, scope, memory.madeAt());
        } else if (poisons()) {
            Poison.fill(memory.bytes());
        }
        if (tracksUnset && (memory.hasHostView() || !memory.has(CL_MEM_USE_HOST_PTR))) {
            values.allocated(memory.bytes(), source != null);
        }
    }

    void allocatedShared(MemorySegment bytes, long flags) {
        boolean fine = (flags & CL_MEM_SVM_FINE_GRAIN_BUFFER) != 0;
        if (poisons()) {
            Poison.fill(bytes);
        }
        if (tracksUnset && fine) {
            values.allocatedFineGrain(bytes);
        } else if (tracksUnset) {
            values.allocated(bytes, false);
        }
        if (separate && !fine) {
            coarse.add(bytes, flags);
        }
    }

    void preparingToMap(ClMemory root) {
        views.add(root);
    }

    void released(ClMemory memory) {
        loans.remove(memory);
    }

    /** Comes before the object's destructors, which tell the host that it may free its memory. */
    void destroying(ClMemory memory, @Nullable Scope scope) {
        views.remove(memory, scope);
        mappings.forget(memory);
    }

    void readingShared(MemorySegment value, String name, @Nullable Scope scope) {
        coarse.readByCall(value, name, scope);
    }

    void freeingShared(MemorySegment bytes, @Nullable Scope scope) {
        transfers.claim(bytes);
        coarse.remove(bytes, scope);
        mappings.forgetShared(bytes);
    }

    void clear() {
        transfers.clear();
        coarse.clear();
    }

    void enqueued(Node node, boolean blocking) {
        TrackedCommand command = node.command;
        coarse.enqueued();
        if (command.work instanceof Command.Unmap unmap
                && mappings.endedBy(unmap) instanceof OpenMappings.Mapping mapping) {
            mapping.isGivenBack = true;
        }

        // Until the host's own turn has come, it may still be filling the memory.
        if (!separate || blocking || node.waitsForHost) {
            return;
        }
        if (command.work instanceof Command.Copy copy && isHosts(command, copy.from(), copy.source())) {
            transfers.watch(command, copy.source());
        } else if (command.work instanceof Command.Unmap unmap
                && mappings.endedBy(unmap) instanceof OpenMappings.Mapping mapping
                && (unmap.memory() == null || unmap.memory().hasHostView())) {
            transfers.watch(
                    command, mapping.map.region().moved(mapping.map.region().bytes(), mapping.map.view()));
        }
    }

    /**
     * Gives the command to run in its place, which differs if a read is to arrive later.
     *
     * @param signals whether it is a launch that can tell the host of its progress
     */
    Command starting(Node node, boolean signals) {
        TrackedCommand command = node.command;
        if (checksMappings && !(command.work instanceof Command.Unmap)) {
            command.mappings = mappings.concerning(command);
        }
        command.memories().forEach(memory -> show(command, memory.bytes()));
        switch (command.work) {
            case Command.Copy copy -> {
                return copying(node, copy);
            }
            case Command.Fill fill -> {
                command.add(MemoryUse.Kind.WRITE, fill.target());
                show(command, fill.target().bytes());
                transfers.claim(fill.target().bytes());
                views.overwriting(fill.memory(), fill.target());
                values.set(fill.target());
            }
            case Command.Map map -> mapping(node, map);
            case Command.Unmap unmap -> unmapping(command, unmap);
            case Command.Migrate migrate -> {
                for (MemorySegment bytes : migrate.discarded()) {
                    show(command, bytes);
                    discard(command, Box.of(bytes));
                }
            }
            case Command.KernelLaunch launch -> launching(command, launch, signals);
            case Command.HostCall call -> {
                coarse.showAll(command);
                call.uses().forEach(memory -> values.set(Box.of(memory.bytes())));
            }
            case Command.Marker _ -> {}
        }
        return command.work;
    }

    private Command copying(Node node, Command.Copy copy) {
        TrackedCommand command = node.command;
        command.add(MemoryUse.Kind.READ, copy.source());
        command.add(MemoryUse.Kind.WRITE, copy.target());
        show(command, copy.source().bytes());
        show(command, copy.target().bytes());
        if (isHosts(command, copy.from(), copy.source())) {
            transfers.deliver(copy.source().bytes());
            if (!node.isAwaited()) {
                transfers.watch(command, copy.source());
            }
        }
        views.copying(command, copy);
        if (copy.to() == null && !command.event.context().reaches(copy.target().bytes())) {
            hostReads(command, copy.from(), copy.source());
        }
        values.copy(copy);
        if (!isHosts(command, copy.to(), copy.target())) {
            transfers.claim(copy.target().bytes());
            return copy;
        }
        return new Command.Copy(
                copy.type(), copy.from(), copy.source(), null, transfers.targetFor(node, copy.target()));
    }

    /** Hosts often read more than they use, so this only warns, and only of what a kernel has left unset. */
    private void hostReads(TrackedCommand command, @Nullable ClMemory memory, Box box) {
        if (!tracksUnset || values.setBytes().areSet(box.bytes())) {
            return;
        }
        Map<ValueOrigin, Long> found = new LinkedHashMap<>();
        box.runs().forEach(run -> values.setBytes().leftUnset(run).forEach(found::putIfAbsent));
        found.forEach((origin, address) -> {
            long offset = address - (memory == null ? box.bytes() : memory.bytes()).address();
            String object = memory == null
                    ? ObjectNames.ofShared(
                            box.bytes(),
                            command.event.context().svm().flagsAt(box.bytes().address()))
                    : ObjectNames.of(memory);
            findings.warn(
                    command, command.name() + " reads an unset value from offset " + offset + " of " + object, origin);
        });
    }

    private void mapping(Node node, Command.Map map) {
        TrackedCommand command = node.command;
        show(command, map.region().bytes());
        if (map.invalidates()) {
            discard(command, map.region());
        } else if (map.forReading()) {
            hostReads(command, map.memory(), map.region());
        }
        // Fine-grain SVM is always the host's too, so a map of it changes nothing.
        if (map.memory() == null
                && (command.event.context().svm().flagsAt(map.view().address()) & CL_MEM_SVM_FINE_GRAIN_BUFFER) != 0) {
            return;
        }
        OpenMappings.Mapping mapping = new OpenMappings.Mapping(command, map);
        command.accesses.add(mapping.access);
        views.mapping(node, map);
        coarse.mapped(mapping);
        mappings.add(mapping);
    }

    private void unmapping(TrackedCommand command, Command.Unmap unmap) {
        transfers.verify(command);
        if (!(mappings.endedBy(unmap) instanceof OpenMappings.Mapping mapping)) {
            return;
        }
        mappings.remove(mapping);
        views.unmapping(command, mapping);
        coarse.unmapping(command, mapping);
        if (mapping.map.forWriting()) {
            command.accesses.add(mapping.access);
            mapping.map.region().runs().forEach(values::adopt);
        }
    }

    private void launching(TrackedCommand command, Command.KernelLaunch launch, boolean signals) {
        allowance.earn(launch.range().global().product());
        coarse.showAll(command);
        values.launching(signals, allowance);
        // A kernel that reads what is mapped for writing gets that finding, and needs no other.
        command.mappings.stream()
                .filter(mapping -> mapping.map.forWriting())
                .forEach(mapping -> values.set(mapping.map.region()));
        command.isTraced =
                views.launching(command, allowance) || !command.mappings.isEmpty() || loans.concerns(command);
    }

    /** Comes for every command, even one that never started. */
    void ending(TrackedCommand command, boolean wasLast) {
        if (command.work instanceof Command.Copy copy) {
            transfers.written(command, copy.target().bytes());
        } else if (command.work.type() == CL_COMMAND_NATIVE_KERNEL) {
            command.event.context().svm().allocations().forEach(values::adopt);
        }
        for (OpenMappings.Mapping mapping : command.mappings) {
            if (Clash.between(command, command.accesses, mapping.command, List.of(mapping.access))
                    instanceof Clash clash) {
                mapping.disturbed = true;
                clash.reportMapped(findings);
            }
        }
        command.mappings = List.of();
        views.ending(command);
        loans.ending(command);
        if (wasLast) {
            coarse.hide(allowance);
        }
    }

    void seen(List<Node> nodes) {
        transfers.seen(nodes);
    }

    private boolean poisons() {
        return separate || tracksUnset;
    }

    /** Memory that the host has lent keeps what the host has put there. */
    private void discard(TrackedCommand command, Box box) {
        if (poisons() && command.memories().noneMatch(memory -> memory.has(CL_MEM_USE_HOST_PTR))) {
            values.discard(box);
        }
    }

    private void show(TrackedCommand command, MemorySegment bytes) {
        coarse.show(bytes, command.scope, command.site);
    }

    /** Whether one side of a copy is memory that kernels cannot reach. */
    private boolean isHosts(TrackedCommand command, @Nullable ClMemory memory, Box side) {
        return separate && memory == null && !command.event.context().reaches(side.bytes());
    }
}
