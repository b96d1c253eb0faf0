package dev.cruller.runtime.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Hands out aligned native memory with a gap after each piece, and reuses what comes back. Closing a shared arena
 * deoptimises running kernels, so spare blocks are closed in batches while none runs.
 */
public final class MemoryPool {
    public static final int ALIGNMENT = 128;

    private static final long GAP = 128;
    private static final long SLAB_SIZE = 1 << 20;
    private static final long LARGEST_IN_SLAB = 64 << 10;
    private static final long SPARE_LIMIT = 256 << 20;

    private static final long LEAST_LARGE = 4 << 20;
    private static final int MOST_SHUNNED = 1024;
    private static final long MOST_SHUNNED_BYTES = 64 << 20;

    /** Gives zeroed memory that lives as long as an arena, or throws {@link OutOfMemoryError}. */
    public interface LargeBlocks {
        MemorySegment allocate(Arena arena, long size);
    }

    private static volatile @Nullable LargeBlocks large;

    private final Map<Long, ArrayDeque<Allocation>> spare = new HashMap<>();
    private final ArrayDeque<Allocation> shunned = new ArrayDeque<>();
    private long shunnedBytes;
    private int runningKernels;
    private MemorySegment slab = MemorySegment.NULL;
    private long usedBytes;
    private long closableBytes;

    /**
     * Memory of a positive size, or null if the machine has no room for it.
     *
     * @param zeroed false if the caller overwrites all of it
     */
    public @Nullable Allocation allocate(long size, boolean zeroed) {
        long blockSize = blockSize(size);
        Allocation reused;
        synchronized (this) {
            if (!MachineMemory.holds(usedBytes + blockSize)) {
                return null;
            }
            reused = takeSpare(blockSize);
            if (reused == null && !MachineMemory.holds(usedBytes + closableBytes + blockSize)) {
                closeSpare();
            }
            usedBytes += blockSize;
        }
        if (reused == null) {
            return allocateNew(size, blockSize);
        }
        MemorySegment bytes = reused.block().asSlice(0, size);
        return new Allocation(zeroed ? bytes.fill((byte) 0) : bytes, reused.block(), reused.arena());
    }

    public synchronized void free(Allocation allocation) {
        long blockSize = allocation.block().byteSize();
        usedBytes -= blockSize;

        spare.computeIfAbsent(blockSize, _ -> new ArrayDeque<>()).addLast(allocation);
        if (allocation.arena() != null) {
            closableBytes += blockSize;
        }
        trim();
    }

    /** Keeps a block out of use until enough others have followed it. */
    public synchronized void freeLater(Allocation allocation) {
        shunned.addLast(allocation);
        shunnedBytes += allocation.block().byteSize();
        while (shunned.size() > MOST_SHUNNED || shunnedBytes > MOST_SHUNNED_BYTES) {
            Allocation oldest = shunned.removeFirst();
            shunnedBytes -= oldest.block().byteSize();
            free(oldest);
        }
    }

    public synchronized void kernelStarted() {
        runningKernels++;
    }

    public synchronized void kernelEnded() {
        runningKernels--;
        trim();
    }

    /** Lets a host that may call native code offer better memory for blocks of several megabytes. */
    public static void takeLargeBlocksFrom(LargeBlocks source) {
        large = source;
    }

    private void trim() {
        if (runningKernels == 0 && closableBytes > SPARE_LIMIT) {
            closeSpare();
        }
    }

    /** Rounds up to one of eight sizes between powers of two, so that blocks fit later requests. */
    private static long blockSize(long size) {
        long step = Math.max(ALIGNMENT, Long.highestOneBit(size) / 8);
        return Math.ceilDiv(size + GAP, step) * step;
    }

    private @Nullable Allocation takeSpare(long blockSize) {
        ArrayDeque<Allocation> blocks = spare.get(blockSize);
        Allocation block = blocks == null ? null : blocks.pollFirst();
        if (block != null && block.arena() != null) {
            closableBytes -= blockSize;
        }
        return block;
    }

    private @Nullable Allocation allocateNew(long size, long blockSize) {
        try {
            Arena arena = blockSize > LARGEST_IN_SLAB ? Arena.ofShared() : null;
            MemorySegment block = arena == null
                    ? cutFromSlab(blockSize)
                    : blockSize >= LEAST_LARGE && large instanceof LargeBlocks source
                            ? source.allocate(arena, blockSize)
                            : arena.allocate(blockSize, ALIGNMENT);
            return new Allocation(block.asSlice(0, size), block, arena);
        } catch (OutOfMemoryError e) {
            synchronized (this) {
                usedBytes -= blockSize;
            }
            return null;
        }
    }

    private synchronized MemorySegment cutFromSlab(long blockSize) {
        if (slab.byteSize() < blockSize) {
            slab = Arena.ofShared().allocate(SLAB_SIZE, ALIGNMENT);
        }
        MemorySegment block = slab.asSlice(0, blockSize);
        slab = slab.asSlice(blockSize);
        return block;
    }

    private synchronized void closeSpare() {
        for (ArrayDeque<Allocation> blocks : spare.values()) {
            blocks.removeIf(this::close);
        }
    }

    private boolean close(Allocation allocation) {
        Arena arena = allocation.arena();
        if (arena == null) {
            return false;
        }
        try {
            arena.close();
        } catch (IllegalStateException stillInANativeCall) {
            return false;
        }
        closableBytes -= allocation.block().byteSize();
        return true;
    }
}
