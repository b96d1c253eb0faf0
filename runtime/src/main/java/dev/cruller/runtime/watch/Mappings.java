package dev.cruller.runtime.watch;

import dev.cruller.runtime.ClMemory;
import dev.cruller.runtime.Transfer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The regions that the host has mapped, from when a map command runs until its unmap does. */
final class Mappings {
    private final List<Mapping> open = new ArrayList<>();

    record Mapping(Command command, ClMemory memory, Access access) {}

    synchronized void add(Command command, ClMemory memory, Access access) {
        open.add(new Mapping(command, memory, access));
    }

    /** Ends the oldest mapping at an address, and gives it. */
    synchronized @Nullable Mapping remove(Transfer.Unmap unmap) {
        for (int i = 0; i < open.size(); i++) {
            Mapping mapping = open.get(i);
            if (mapping.memory().equals(unmap.memory())
                    && mapping.access().span().address() == unmap.address()) {
                return open.remove(i);
            }
        }
        return null;
    }

    /** Those of a command's own objects. Another's mapped memory is host memory to it, as a staging buffer is. */
    synchronized List<Mapping> concerning(Command command) {
        open.removeIf(mapping -> mapping.memory().isDestroyed());
        return open.stream()
                .filter(mapping -> command.memories()
                        .anyMatch(
                                memory -> memory.root().equals(mapping.memory().root())))
                .toList();
    }
}
