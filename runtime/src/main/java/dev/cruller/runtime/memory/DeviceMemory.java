package dev.cruller.runtime.memory;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A platform's share of the one pool of the process. A platform is never closed, so it must not own spare memory. */
public final class DeviceMemory {
    private static final MemoryPool POOL = new MemoryPool();

    private final AtomicLong room;

    /** A share whose pieces add up to at most this many bytes. */
    public DeviceMemory(long size) {
        room = new AtomicLong(size);
    }

    /** As {@link MemoryPool#allocate}. */
    public @Nullable Allocation allocate(long size, boolean zeroed) {
        if (room.getAndUpdate(left -> left < size ? left : left - size) < size) {
            return null;
        }
        Allocation allocation = POOL.allocate(size, zeroed);
        if (allocation == null) {
            room.addAndGet(size);
        }
        return allocation;
    }

    public void free(Allocation allocation) {
        POOL.free(allocation);
        room.addAndGet(allocation.bytes().byteSize());
    }

    /** Frees memory whose address the host may have kept, so that a stale use of it meets no other object for long. */
    public void freeAndShun(Allocation allocation) {
        room.addAndGet(allocation.bytes().byteSize());
        POOL.freeLater(allocation);
    }

    /** Memory that stands for the host's, and so is no part of any share. It holds anything at first. */
    public static @Nullable Allocation allocateOnHost(long size) {
        return POOL.allocate(size, false);
    }

    public static void freeOnHost(Allocation allocation) {
        POOL.free(allocation);
    }

    public void kernelStarted() {
        POOL.kernelStarted();
    }

    public void kernelEnded() {
        POOL.kernelEnded();
    }
}
