package dev.cruller.runtime.watch;

import dev.cruller.backend.launch.SetBytes;
import dev.cruller.runtime.ClMemory;
import dev.cruller.runtime.memory.Box;
import java.lang.foreign.MemorySegment;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps track, for the check of unset values, of which bytes of buffers the host's commands give a value. */
final class BufferValues {
    private final SetBytes setBytes = new SetBytes();

    /** The addresses of buffers that were made full. They get flags only if unset bytes are copied into them. */
    private final Set<Long> full = ConcurrentHashMap.newKeySet();

    SetBytes setBytes() {
        return setBytes;
    }

    void allocated(MemorySegment bytes, boolean filled) {
        if (filled) {
            full.add(bytes.address());
        } else {
            setBytes.track(bytes);
        }
    }

    /** From now on, all of a buffer counts as set. */
    void forget(MemorySegment bytes) {
        full.remove(bytes.address());
        setBytes.forget(bytes);
    }

    void set(Box box) {
        box.runs().forEach(setBytes::set);
    }

    void copy(Command command, Box source, Box target) {
        if (!setBytes.areSet(source.bytes())) {
            command.memories().forEach(this::giveFlags);
        }
        if (source.isContiguous() && target.isContiguous()) {
            setBytes.copy(source.runs().getFirst(), target.runs().getFirst());
            return;
        }
        for (long row = 0; row < source.rows(); row++) {
            setBytes.copy(source.row(row), target.row(row));
        }
    }

    private synchronized void giveFlags(ClMemory memory) {
        MemorySegment bytes = memory.root().bytes();
        if (full.remove(bytes.address())) {
            setBytes.trackFull(bytes);
        }
    }
}
