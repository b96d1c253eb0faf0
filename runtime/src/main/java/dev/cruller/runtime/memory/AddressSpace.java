package dev.cruller.runtime.memory;

import dev.cruller.backend.launch.AddressMap;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps a context's {@link AddressMap}. Our own allocations never overlap, but the host may lend the same memory many
 * times, so of the lent ranges only those that no other contains are in the map.
 */
public final class AddressSpace {
    private final AddressMap map = new AddressMap();
    private final Set<Long> own = ConcurrentHashMap.newKeySet();
    private final NavigableMap<Long, MemorySegment> listedLoans = new TreeMap<>();
    private final Set<MemorySegment> coveredLoans = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Whether an allocation of the map was added here. Programs add their variables to the map themselves. */
    public synchronized boolean has(MemorySegment allocation) {
        return own.contains(allocation.address()) || listedLoans.containsKey(allocation.address());
    }

    public AddressMap map() {
        return map;
    }

    public void addOwn(MemorySegment bytes) {
        own.add(bytes.address());
        map.add(bytes);
    }

    public void removeOwn(MemorySegment bytes) {
        own.remove(bytes.address());
        map.remove(bytes);
    }

    /** Adds host memory, which {@link #removeLoan} knows by the identity of its segment. */
    public synchronized void addLoan(MemorySegment bytes) {
        MemorySegment around = map.find(bytes.address());
        if (around != null && contains(around, bytes)) {
            coveredLoans.add(bytes);
            return;
        }
        Collection<MemorySegment> startingInside = listedLoans
                .subMap(bytes.address(), bytes.address() + bytes.byteSize())
                .values();
        for (Iterator<MemorySegment> listed = startingInside.iterator(); listed.hasNext(); ) {
            MemorySegment other = listed.next();
            if (contains(bytes, other)) {
                listed.remove();
                map.remove(other);
                coveredLoans.add(other);
            }
        }
        listedLoans.put(bytes.address(), bytes);
        map.add(bytes);
    }

    public synchronized void removeLoan(MemorySegment bytes) {
        if (coveredLoans.remove(bytes)) {
            return;
        }
        listedLoans.remove(bytes.address());
        map.remove(bytes);
        for (MemorySegment other : new ArrayList<>(coveredLoans)) {
            if (contains(bytes, other)) {
                coveredLoans.remove(other);
                addLoan(other);
            }
        }
    }

    private static boolean contains(MemorySegment outer, MemorySegment inner) {
        return outer.address() <= inner.address()
                && inner.address() + inner.byteSize() <= outer.address() + outer.byteSize();
    }
}
