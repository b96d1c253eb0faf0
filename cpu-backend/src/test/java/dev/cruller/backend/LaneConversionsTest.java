package dev.cruller.backend;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cruller.backend.launch.CodeKind;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The conversions that vector code puts together from other operations, against Java's own. */
@Tag("slow")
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

    @Test
    void aHalfThatIsWidenedAgainIsRoundedAsOneThatIsStored() {
        String source = """
                #pragma OPENCL EXTENSION cl_khr_fp16 : enable
                kernel void k(global float *data) {
                    size_t i = get_global_id(0);
                    half h = data[i];
                    for (int k = 0; k < i % 3; k++) h = h * (half) 1.5f;
                    data[i] = h;
                }
                """;
        SplittableRandom random = new SplittableRandom(4);
        int[] bits = new int[ITEMS];
        Arrays.setAll(bits, _ -> (random.nextInt() & -1 << random.nextInt(24)) + random.nextInt(-1, 2));
        try (Harness harness = new Harness(source, "")) {
            MemorySegment data = harness.allocate(4 * ITEMS).copyFrom(MemorySegment.ofArray(bits));
            harness.run("k", Harness.range(ITEMS, 64), CodeKind.VECTOR, data);
            for (int i = 0; i < ITEMS; i++) {
                float expected = Float.float16ToFloat(Float.floatToFloat16(Float.intBitsToFloat(bits[i])));
                for (int k = 0; k < i % 3; k++) {
                    expected = Float.float16ToFloat(Float.floatToFloat16(expected * 1.5f));
                }
                assertEquals(expected, data.getAtIndex(JAVA_FLOAT, i));
            }
        }
    }

    @Test
    void doublesOnAndBesideTiesNarrowToTheNearestHalf() {
        String source = """
                #pragma OPENCL EXTENSION cl_khr_fp16 : enable
                kernel void k(global double *in, global half *out) {
                    out[get_global_id(0)] = in[get_global_id(0)];
                }
                """;
        SplittableRandom random = new SplittableRandom(3);
        double[] doubles = new double[ITEMS];
        short[] expected = new short[ITEMS];
        for (int i = 0; i < ITEMS; i++) {
            int below = random.nextInt(0x7bff);
            double tie = ((double) Float.float16ToFloat((short) below) + Float.float16ToFloat((short) (below + 1))) / 2;
            int side = random.nextInt(-1, 2);
            boolean negative = random.nextBoolean();
            doubles[i] = (tie + side * Math.ulp(tie)) * (negative ? -1 : 1);
            expected[i] =
                    (short) ((side > 0 || (side == 0 && below % 2 == 1) ? below + 1 : below) | (negative ? 0x8000 : 0));
        }
        double[] edges = {65520, Math.nextDown(65520.0), 1e300, Double.NEGATIVE_INFINITY, -1e-300};
        short[] narrowEdges = {0x7c00, 0x7bff, 0x7c00, (short) 0xfc00, (short) 0x8000};
        System.arraycopy(edges, 0, doubles, 0, edges.length);
        System.arraycopy(narrowEdges, 0, expected, 0, edges.length);
        try (Harness harness = new Harness(source, "")) {
            MemorySegment out = harness.allocate(2 * ITEMS);
            harness.run(
                    "k",
                    Harness.range(ITEMS, 64),
                    CodeKind.VECTOR,
                    harness.allocate(8 * ITEMS).copyFrom(MemorySegment.ofArray(doubles)),
                    out);
            assertArrayEquals(expected, out.toArray(JAVA_SHORT));
        }
    }
}
