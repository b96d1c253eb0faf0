package dev.cruller.runtime.memory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.backend.launch.Extent;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** The pool, the address space and boxes, against plain arithmetic. */
final class MemoryModelTest {
    @Test
    void allocationsAreAlignedZeroedAndApart() {
        Random random = new Random(1);
        MemoryPool pool = new MemoryPool();
        TreeMap<Long, Allocation> live = new TreeMap<>();
        for (int i = 0; i < 2000; i++) {
            int size = 1 + random.nextInt(1 << random.nextInt(19));
            Allocation allocation = pool.allocate(size, true);
            MemorySegment bytes = allocation.bytes();
            assertEquals(0, bytes.address() % 128);
            assertEquals(-1, bytes.mismatch(MemorySegment.ofArray(new byte[size])));
            Map.Entry<Long, Allocation> below = live.floorEntry(bytes.address());
            Long above = live.ceilingKey(bytes.address());
            assertTrue(
                    below == null || below.getKey() + below.getValue().bytes().byteSize() + 128 <= bytes.address());
            assertTrue(above == null || bytes.address() + size + 128 <= above);
            bytes.fill((byte) 1);
            live.put(bytes.address(), allocation);
            if (live.size() > 50) {
                pool.free(live.remove(new ArrayList<>(live.keySet()).get(random.nextInt(live.size()))));
            }
        }
    }

    @Test
    void spareMemoryIsClosedOnlyWhileNoKernelRuns() {
        MemoryPool pool = new MemoryPool();
        Allocation large = pool.allocate(257L << 20, false);
        pool.kernelStarted();
        pool.free(large);
        assertTrue(large.bytes().scope().isAlive());
        pool.kernelEnded();
        assertFalse(large.bytes().scope().isAlive());
    }

    @Test
    void longTransfersLeaveNoSeams() {
        byte[] pattern = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
        byte[] expected = new byte[pattern.length * 500_001];
        for (int i = 0; i < expected.length; i++) {
            expected[i] = pattern[i % pattern.length];
        }
        Box filled = Box.of(MemorySegment.ofArray(new byte[expected.length]));
        Box copied = Box.of(MemorySegment.ofArray(new byte[expected.length]));
        filled.fill(pattern);
        filled.copyTo(copied);
        assertEquals(-1, copied.bytes().mismatch(MemorySegment.ofArray(expected)));
    }

    @Test
    void morePagesThanTheMachineHasAreRefused() {
        assertNull(new MemoryPool().allocate(2 * MachineMemory.globalSize(), false));
    }

    @Test
    void memoryLentTwiceStaysReachableUntilBothLoansEnd() {
        MemorySegment whole = Arena.ofAuto().allocate(64);
        MemorySegment inner = whole.asSlice(8, 8);
        AddressSpace space = new AddressSpace();
        space.addLoan(inner);
        space.addLoan(whole);
        assertSame(whole, space.map().find(whole.address() + 40));
        space.removeLoan(whole);
        assertNull(space.map().find(whole.address() + 40));
        assertSame(inner, space.map().find(whole.address() + 10));
        space.removeLoan(inner);
        assertNull(space.map().find(whole.address() + 10));
    }

    @Test
    void boxesOverlapExactlyWhenTheyShareAByte() {
        Random random = new Random(2);
        MemorySegment memory = Arena.ofAuto().allocate(512);
        for (int i = 0; i < 3000; i++) {
            Box first = randomBox(memory, random);
            Box second = randomBox(memory, random);
            assertEquals(!Collections.disjoint(addresses(first), addresses(second)), first.overlaps(second));
        }
    }

    private static Box randomBox(MemorySegment memory, Random random) {
        Extent size = new Extent(1 + random.nextInt(4), 1 + random.nextInt(3), 1 + random.nextInt(3));
        long row = size.x() + random.nextInt(8);
        long slice = row * (size.y() + random.nextInt(3));
        return new Box(memory.asSlice(random.nextInt(40), Box.span(size, row, slice)), size, row, slice);
    }

    private static Set<Long> addresses(Box box) {
        Set<Long> addresses = new HashSet<>();
        for (long z = 0; z < box.size().z(); z++) {
            for (long y = 0; y < box.size().y(); y++) {
                for (long x = 0; x < box.size().x(); x++) {
                    addresses.add(box.bytes().address() + x + y * box.rowPitch() + z * box.slicePitch());
                }
            }
        }
        return addresses;
    }
}
