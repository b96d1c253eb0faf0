package dev.cruller.runtime.objects;

import dev.cruller.runtime.memory.AddressSpace;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The buffers of one context whose addresses the host may know. They overlap if they lie over the same lent memory. */
public final class AddressedBuffers {
    private final AddressSpace addresses;
    private final NavigableMap<Long, List<ClBuffer>> byAddress = new TreeMap<>();

    AddressedBuffers(AddressSpace addresses) {
        this.addresses = addresses;
    }

    synchronized void add(ClBuffer buffer) {
        byAddress
                .computeIfAbsent(buffer.bytes().address(), _ -> new ArrayList<>(1))
                .add(buffer);
    }

    synchronized void remove(ClMemory buffer) {
        byAddress.computeIfPresent(
                buffer.bytes().address(), (_, all) -> all.remove(buffer) && all.isEmpty() ? null : all);
    }

    /** The largest one that holds an address or ends at it. */
    public synchronized @Nullable ClBuffer find(long address) {
        if (!(addresses.map().find(address) instanceof MemorySegment allocation)) {
            return null;
        }
        return byAddress.subMap(allocation.address(), true, address, true).values().stream()
                .flatMap(List::stream)
                .filter(buffer ->
                        !buffer.isDestroyed() && address - buffer.bytes().address() <= buffer.size())
                .max(Comparator.comparingLong(ClBuffer::size))
                .orElse(null);
    }

    public synchronized List<MemorySegment> allocations() {
        return byAddress.values().stream()
                .flatMap(List::stream)
                .map(ClBuffer::bytes)
                .toList();
    }
}
