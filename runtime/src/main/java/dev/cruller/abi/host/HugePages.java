package dev.cruller.abi.host;

import dev.cruller.runtime.memory.MemoryPool;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicInteger;

/** Large blocks in Linux's huge pages, which are faster to touch first and spare kernels most misses of the TLB. */
public final class HugePages implements MemoryPool.LargeBlocks {
    private static final int MAP_PRIVATE_ANONYMOUS = 0x22;
    private static final int MADV_HUGEPAGE = 14;

    /** Blocks start at different offsets, or their elements of equal index would compete for one set of each cache. */
    private static final long STAGGER = 17 * 256;

    private static final int STAGGERED_BLOCKS = 16;

    private final AtomicInteger made = new AtomicInteger();

    @Override
    @SuppressWarnings("restricted")
    public MemorySegment allocate(Arena arena, long size) {
        long skipped = Math.floorMod(made.getAndIncrement(), STAGGERED_BLOCKS) * STAGGER;
        long length = skipped + size;
        long address = Libc.call("mmap", 0, length, Libc.PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS, -1, 0);
        if (address == Libc.MAP_FAILED) {
            throw new OutOfMemoryError("cannot map " + length + " bytes");
        }
        Libc.call("madvise", address, length, MADV_HUGEPAGE);
        return MemorySegment.ofAddress(address + skipped)
                .reinterpret(size, arena, _ -> Libc.call("munmap", address, length));
    }
}
