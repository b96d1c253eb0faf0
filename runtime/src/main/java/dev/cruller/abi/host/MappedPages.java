package dev.cruller.abi.host;

import java.lang.foreign.MemorySegment;
import java.util.function.Predicate;

/** Asks Linux whether all the pages of a segment are still mapped. */
public final class MappedPages implements Predicate<MemorySegment> {
    private static final int MS_ASYNC = 1;

    private long pageSize;

    @Override
    public boolean test(MemorySegment bytes) {
        if (pageSize == 0) {
            pageSize = (int) Libc.call("getpagesize");
        }
        long lead = bytes.address() % pageSize;
        return (int) Libc.call("msync", bytes.address() - lead, lead + bytes.byteSize(), MS_ASYNC) == 0;
    }
}
