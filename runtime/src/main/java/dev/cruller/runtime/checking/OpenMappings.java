package dev.cruller.runtime.checking;

import dev.cruller.findings.Check;
import dev.cruller.runtime.checking.HostFindings.Remark;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.objects.ClMemory;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The regions that the host has mapped, from when a map command runs until its unmap does. */
final class OpenMappings {
    private final List<Mapping> open = new ArrayList<>();

    static final class Mapping {
        final TrackedCommand command;
        final Command.Map map;
        final MemoryUse access;

        /** Whether a command has clashed with it, and so may have changed what the host sees. */
        boolean disturbed;

        /** Whether the host has enqueued its unmap. */
        boolean isGivenBack;

        Mapping(TrackedCommand command, Command.Map map) {
            this.command = command;
            this.map = map;
            this.access = MemoryUse.of(map.forWriting() ? MemoryUse.Kind.WRITE : MemoryUse.Kind.READ, map.region());
        }

        /** Reports the first change, unless that is -1, that the host has made through a mapping for reading. */
        void checkUnchanged(TrackedCommand unmap, long change, HostFindings findings) {
            if (change >= 0 && !disturbed) {
                findings.add(
                        Check.HOST_MEMORY,
                        unmap,
                        command.objectAt(access.start),
                        "the host has written at offset " + change + " of a mapping that is only for reading",
                        new Remark(command.site, "it was mapped here"));
            }
        }

        /** Another object's mapped memory is host memory to a transfer, as a staging buffer is. */
        private boolean concerns(TrackedCommand other) {
            if (map.memory() instanceof ClMemory mapped) {
                return (mapped.isAddressed() && other.work instanceof Command.KernelLaunch)
                        || other.memories().anyMatch(memory -> memory.root().equals(mapped.root()));
            }
            return other.work instanceof Command.KernelLaunch
                    || other.work.uses().isEmpty()
                    || other.memories().anyMatch(memory -> access.overlaps(memory.bytes()));
        }
    }

    void add(Mapping mapping) {
        open.add(mapping);
    }

    void remove(Mapping mapping) {
        open.remove(mapping);
    }

    /** The oldest mapping that an unmap may end. */
    @Nullable
    Mapping endedBy(Command.Unmap unmap) {
        return open.stream()
                .filter(mapping -> Objects.equals(mapping.map.memory(), unmap.memory())
                        && mapping.map.view().address() == unmap.address())
                .findFirst()
                .orElse(null);
    }

    List<Mapping> concerning(TrackedCommand command) {
        return open.isEmpty()
                ? List.of()
                : open.stream().filter(mapping -> mapping.concerns(command)).toList();
    }

    List<Mapping> overlapping(MemorySegment bytes) {
        return open.isEmpty()
                ? List.of()
                : open.stream()
                        .filter(mapping -> mapping.access.overlaps(bytes))
                        .toList();
    }

    /** An object has gone while it was mapped. */
    void forget(ClMemory memory) {
        open.removeIf(mapping -> memory.equals(mapping.map.memory()));
    }

    void forgetShared(MemorySegment allocation) {
        open.removeIf(mapping -> mapping.access.overlaps(allocation));
    }
}
