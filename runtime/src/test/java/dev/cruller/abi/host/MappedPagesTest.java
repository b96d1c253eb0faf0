package dev.cruller.abi.host;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class MappedPagesTest {
    private static final int MAP_PRIVATE_ANONYMOUS = 0x22;

    /** A multiple of every page size. */
    private static final long HALF = 1 << 16;

    @Test
    void aSegmentIsThereOnlyIfAllItsPagesAre() {
        long address = Libc.call("mmap", 0, 2 * HALF, Libc.PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS, -1, 0);
        MappedPages pages = new MappedPages();
        MemorySegment across = HostMemory.at(address + HALF - 3, 4);
        assertTrue(pages.test(across));
        Libc.call("munmap", address + HALF, HALF);
        boolean wholeIsThere = pages.test(across);
        assertTrue(pages.test(across.asSlice(0, 3)));
        Libc.call("munmap", address, HALF);
        assertFalse(wholeIsThere);
    }
}
