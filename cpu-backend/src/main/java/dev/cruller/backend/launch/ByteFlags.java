package dev.cruller.backend.launch;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * A flag for each byte of some native memory, named by its address. None is raised at first. A page of flags that are
 * all alike takes neither room nor time, so the cost follows what is used of a large buffer. Safe for several threads.
 */
public final class ByteFlags {
    private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);
    private static final VarHandle PAGE = MethodHandles.arrayElementVarHandle(long[][].class);
    private static final int PAGE_BITS = 14;
    private static final long PAGE_END = (1 << PAGE_BITS) - 1;
    private static final int WORDS = (1 << PAGE_BITS) / Long.SIZE;

    /** These two are shared, and never written. */
    private static final long[] LOWERED = new long[WORDS];

    private static final long[] RAISED = new long[WORDS];

    static {
        Arrays.fill(RAISED, -1);
    }

    private final long start;
    private final long end;

    /** Pages and words begin at multiples of their size, so that those of two objects line up. */
    private final long firstPage;

    private final long[][] pages;

    public ByteFlags(MemorySegment bytes) {
        start = bytes.address();
        end = start + bytes.byteSize();
        firstPage = start >>> PAGE_BITS;
        pages = new long[Math.toIntExact((end >>> PAGE_BITS) - firstPage + 1)][];
        Arrays.fill(pages, LOWERED);
    }

    boolean covers(MemorySegment bytes) {
        return bytes.address() >= start && bytes.address() + bytes.byteSize() <= end;
    }

    /** Whether the flags of some bytes, which must lie inside, are all raised. */
    public boolean all(long address, long length) {
        if (isInOneWord(address, length)) {
            return (~pageAt(address)[word(address)] & (-1L >>> -length << address)) == 0;
        }
        return firstLowered(address, length) == address + length;
    }

    private static boolean isInOneWord(long address, long length) {
        return length > 0 && (address & 63) + length <= Long.SIZE;
    }

    /** Raises or lowers the flags of some bytes, which must lie inside. */
    public void mark(long address, long length, boolean raised) {
        if (!raised) {
            lower(address, address + length);
        } else if (isInOneWord(address, length)) {
            raiseInWord(address, -1L >>> -length << address);
        } else {
            raise(address, address + length);
        }
    }

    /** Raises the flags of some bytes, which must lie inside, while no other thread uses any flag. */
    public void raiseAlone(long address, long length) {
        long[] page = pageAt(address);
        if (page != LOWERED && page != RAISED && isInOneWord(address, length)) {
            page[word(address)] |= -1L >>> -length << address;
        } else {
            mark(address, length, true);
        }
    }

    /** Raises those that are raised in other flags of the same memory, which must not be used afterwards. */
    synchronized void absorb(ByteFlags other) {
        for (int i = 0; i < pages.length; i++) {
            long[] more = other.pages[i];
            if (pages[i] == LOWERED || more == RAISED) {
                PAGE.setRelease(pages, i, more);
            } else if (pages[i] != RAISED && more != LOWERED) {
                for (int word = 0; word < WORDS; word++) {
                    pages[i][word] |= more[word];
                }
            }
        }
    }

    private void raise(long from, long limit) {
        for (long at = from; at < limit; ) {
            if (pageAt(at) == RAISED || spansPage(at, limit)) {
                replace(at, limit, RAISED);
                at = (at | PAGE_END) + 1;
            } else {
                raiseInWord(at, mask(at, limit));
                at = (at | 63) + 1;
            }
        }
    }

    private void raiseInWord(long address, long mask) {
        long[] page = pageAt(address);
        if ((~page[word(address)] & mask) != 0) {
            long[] written = page == LOWERED ? own(address) : page;
            long _ = (long) WORD.getAndBitwiseOr(written, word(address), mask);
        }
    }

    private synchronized void lower(long from, long limit) {
        for (long at = from; at < limit; ) {
            if (pageAt(at) == LOWERED || spansPage(at, limit)) {
                replace(at, limit, LOWERED);
                at = (at | PAGE_END) + 1;
            } else {
                long _ = (long) WORD.getAndBitwiseAnd(own(at), word(at), ~mask(at, limit));
                at = (at | 63) + 1;
            }
        }
    }

    /** Whether a range holds all of this memory that lies in the page where the range starts. */
    private boolean spansPage(long from, long limit) {
        return (from == start || (from & PAGE_END) == 0) && (limit == end || limit > (from | PAGE_END));
    }

    private synchronized void replace(long from, long limit, long[] shared) {
        if (spansPage(from, limit)) {
            PAGE.setRelease(pages, index(from), shared);
        }
    }

    /** The page of an address, in a form that may be written. */
    private synchronized long[] own(long address) {
        long[] page = pageAt(address);
        if (page == LOWERED || page == RAISED) {
            page = page.clone();
            PAGE.setRelease(pages, index(address), page);
        }
        return page;
    }

    /** The first address in any range whose flag is raised, or -1. */
    public long firstRaised(long address, long length) {
        return first(this, address, address + length);
    }

    /** The first address in a range, which must lie inside, whose flag is not raised; the range's end if there is none. */
    public long firstLowered(long address, long length) {
        long limit = address + length;
        for (long from = address; from < limit; from = (from | PAGE_END) + 1) {
            long found = pageAt(from) == RAISED ? -1 : firstLoweredInPage(from, limit);
            if (found >= 0) {
                return found;
            }
        }
        return limit;
    }

    /** A page that turns out to be full is given up, so no flag may be lowered meanwhile. */
    private synchronized long firstLoweredInPage(long from, long limit) {
        long[] page = pageAt(from);
        for (long at = from, stop = Math.min(limit, (from | PAGE_END) + 1); at < stop; at = (at | 63) + 1) {
            long lowered = ~page[word(at)] & mask(at, stop);
            if (lowered != 0) {
                return (at & -64) + Long.numberOfTrailingZeros(lowered);
            }
        }
        replace(from, limit, RAISED);
        return -1;
    }

    /** The first address in a range whose flag is raised in both, or -1. */
    public long firstShared(ByteFlags other, long address, long length) {
        return first(other, Math.max(address, other.start), Math.min(address + length, other.end));
    }

    private long first(ByteFlags other, long from, long to) {
        for (long at = Math.max(from, start), limit = Math.min(to, end); at < limit; ) {
            long[] own = pageAt(at);
            long[] others = other.pageAt(at);
            long both = own[word(at)] & others[word(at)] & mask(at, limit);
            if (both != 0) {
                return (at & -64) + Long.numberOfTrailingZeros(both);
            }
            at = (at | (own == LOWERED || others == LOWERED ? PAGE_END : 63)) + 1;
        }
        return -1;
    }

    private long[] pageAt(long address) {
        return pages[index(address)];
    }

    private int index(long address) {
        return (int) ((address >>> PAGE_BITS) - firstPage);
    }

    private static int word(long address) {
        return (int) (address >>> 6) & (WORDS - 1);
    }

    /** The bits from one byte to the end of its word or of the range. */
    private static long mask(long at, long limit) {
        return -1L >>> -Math.min(limit - at, 64 - (at & 63)) << at;
    }
}
