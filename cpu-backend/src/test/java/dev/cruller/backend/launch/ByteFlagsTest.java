package dev.cruller.backend.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ByteFlagsTest {
    private static final int SIZE = 70_000;

    private final MemorySegment memory =
            Arena.ofAuto().allocate(SIZE + 37, 1 << 16).asSlice(37);
    private final long start = memory.address();

    @Test
    void behavesAsASetOfBitsAcrossItsPages() {
        Random random = new Random(1);
        ByteFlags flags = new ByteFlags(memory);
        BitSet expected = new BitSet();
        for (int step = 0; step < 5000; step++) {
            int from = place(random);
            int length = length(random, from);
            int deed = random.nextInt(5);
            expected.set(from, from + length, deed > 1);
            if (deed == 3) {
                flags.raiseAlone(start + from, length);
            } else if (deed == 4) {
                ByteFlags more = new ByteFlags(memory);
                more.mark(start + from, length, true);
                flags.absorb(more);
            } else {
                flags.mark(start + from, length, deed > 1);
            }

            from = place(random);
            length = length(random, from);
            int lowered = Math.min(expected.nextClearBit(from), from + length);
            int raised = expected.nextSetBit(from);
            assertEquals(start + lowered, flags.firstLowered(start + from, length));
            assertEquals(lowered == from + length, flags.all(start + from, length));
            assertEquals(
                    raised < 0 || raised >= from + length ? -1 : start + raised,
                    flags.firstRaised(start + from, length));
        }
    }

    @Test
    void losesNoFlagThatThreadsRaiseSideBySide() {
        ByteFlags flags = new ByteFlags(memory);

        IntStream.range(0, 4).parallel().forEach(first -> {
            for (int at = first; at < SIZE; at += 4) {
                flags.mark(start + at, 1, true);
            }
        });

        assertTrue(flags.all(start, SIZE));
    }

    private static int place(Random random) {
        return random.nextInt(8) == 0 ? 0 : random.nextInt(SIZE);
    }

    private static int length(Random random, int from) {
        return Math.min(SIZE - from, 1 + random.nextInt(random.nextBoolean() ? 80 : SIZE));
    }
}
