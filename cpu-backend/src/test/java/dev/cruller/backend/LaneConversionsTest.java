package dev.cruller.backend;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cruller.backend.launch.CodeKind;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** The conversions that vector code puts together from other operations, against Java's own. */
class LaneConversionsTest {
    private static final int ITEMS = 1 << 16;

    @Test
    void longsRoundOnce() {
        String source = """
                kernel void k(global long *in, global float2 *singles, global double2 *doubles) {
                    size_t i = get_global_id(0);
                    singles[i] = (float2) (in[i], (ulong) in[i]);
                    doubles[i] = (double2) (in[i], (ulong) in[i]);
                }
                """;
        SplittableRandom random = new SplittableRandom(1);
        long[] longs = new long[ITEMS];
        // Short patterns and their neighbours lie on and beside ties.
        Arrays.setAll(
                longs, _ -> (random.nextLong() >> random.nextInt(64) << random.nextInt(64)) + random.nextInt(-1, 2));
        try (Harness harness = new Harness(source, "")) {
            MemorySegment singles = harness.allocate(8 * ITEMS);
            MemorySegment doubles = harness.allocate(16 * ITEMS);
            harness.run(
                    "k",
                    Harness.range(ITEMS, 64),
                    CodeKind.VECTOR,
                    harness.allocate(8 * ITEMS).copyFrom(MemorySegment.ofArray(longs)),
                    singles,
                    doubles);
            for (int i = 0; i < ITEMS; i++) {
                BigInteger unsigned = new BigInteger(Long.toUnsignedString(longs[i]));
                assertEquals((float) longs[i], singles.getAtIndex(JAVA_FLOAT, 2L * i));
                assertEquals(unsigned.floatValue(), singles.getAtIndex(JAVA_FLOAT, 2L * i + 1));
                assertEquals((double) longs[i], doubles.getAtIndex(JAVA_DOUBLE, 2L * i));
                assertEquals(unsigned.doubleValue(), doubles.getAtIndex(JAVA_DOUBLE, 2L * i + 1));
            }
        }
    }

    @Test
    void everyHalfWidensAndFloatsNarrow() {
        String source = """
                #pragma OPENCL EXTENSION cl_khr_fp16 : enable
                kernel void k(global float *in, global half *narrow, global float *wide) {
                    size_t i = get_global_id(0);
                    narrow[i] = in[i];
                    wide[i] = as_half((ushort) i);
                }
                """;
        SplittableRandom random = new SplittableRandom(2);
        int[] bits = new int[ITEMS];
        Arrays.setAll(bits, _ -> (random.nextInt() & -1 << random.nextInt(24)) + random.nextInt(-1, 2));
        try (Harness harness = new Harness(source, "")) {
            MemorySegment narrow = harness.allocate(2 * ITEMS);
            MemorySegment wide = harness.allocate(4 * ITEMS);
            harness.run(
                    "k",
                    Harness.range(ITEMS, 64),
                    CodeKind.VECTOR,
                    harness.allocate(4 * ITEMS).copyFrom(MemorySegment.ofArray(bits)),
                    narrow,
                    wide);
            for (int i = 0; i < ITEMS; i++) {
                assertEquals(
                        Float.float16ToFloat(Float.floatToFloat16(Float.intBitsToFloat(bits[i]))),
                        Float.float16ToFloat(narrow.getAtIndex(JAVA_SHORT, i)));
                assertEquals(Float.float16ToFloat((short) i), wide.getAtIndex(JAVA_FLOAT, i));
            }
        }
    }
}
