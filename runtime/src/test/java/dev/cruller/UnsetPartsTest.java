package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A partly set struct may go to global memory, where its other parts stay unset for later kernels and for the host. */
class UnsetPartsTest extends CheckedFixture {
    private Buffer<byte[]> saved(int size) {
        Buffer<byte[]> states = context.buffer(new byte[4 + size]);
        kernel("#define SIZE " + size + "\n" + """
                        typedef struct { uint used; uchar block[SIZE]; } State;
                        kernel void k(global uchar *saved) {
                            State fresh;
                            fresh.used = 2;
                            fresh.block[0] = 7;
                            fresh.block[1] = (fresh.block[1] & 0xf0) | 3;
                            *(global State *) saved = fresh;
                        }""").run(Range.of(1), states);
        assertClean();
        return states;
    }

    /** A small struct is stored member by member, and a large one is copied. */
    @ParameterizedTest
    @ValueSource(ints = {4, 400})
    void aKernelOfAnotherProgramMayUseOnlyTheBitsThatWereSet(int size) {
        Buffer<byte[]> copy = context.buffer(new byte[4 + size]);
        context.queue().copy(saved(size), copy);
        Buffer<int[]> out = context.buffer(new int[1]);
        Kernel use =
                kernel("kernel void k(global uchar *s, global int *out, int mask) { *out = s[4] + (s[5] & mask); }");
        use.run(Range.of(1), copy, out, 0x0f);
        assertArrayEquals(new int[] {10}, out.read());
        assertClean();

        use.run(Range.of(1), copy, out, 0x1f);
        Finding finding = only(Check.UNSET);
        assertTrue(finding.isError());
        assertEquals("State fresh;", finding.notes().getFirst().sourceLine().strip());
    }

    @Test
    void theHostIsWarnedIfItReadsThem() {
        Buffer<byte[]> states = saved(4);
        states.slice(0, 5).read();
        assertClean();
        states.read();
        Finding finding = only(Check.UNSET);
        assertFalse(finding.isError());
        ApiFixture.assertContains(finding.description(), "an unset value from offset 5");
        assertEquals("states.read();", finding.sourceLine().strip());
        assertEquals("State fresh;", finding.notes().getFirst().sourceLine().strip());
    }

    @Test
    void aMapForReadingIsAReadAndAWriteSetsThem() {
        Buffer<byte[]> states = saved(4);
        states.slice(5, 2).write(new byte[2]);
        states.slice(0, 7).map(Mapping.Mode.READ).close();
        assertClean();
        states.map(Mapping.Mode.READ).close();
        ApiFixture.assertContains(only(Check.UNSET).description(), "an unset value from offset 7");
    }
}
