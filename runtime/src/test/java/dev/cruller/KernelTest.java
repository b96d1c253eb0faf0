package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KernelTest extends ApiFixture {
    private static final String SCALE = "kernel void k(global float *a, float by) { a[get_global_id(0)] *= by; }";

    @Test
    void runsOnAnArrayInPlace() {
        float[] data = {1, 2, 3, 4};
        kernel(SCALE).run(Range.of(data.length), data, 10f);
        assertArrayEquals(new float[] {10, 20, 30, 40}, data);
    }

    @ParameterizedTest
    @EnumSource(names = {"SCALAR", "VECTOR"})
    void tellsWhichCodeRan(Code code) {
        float[] data = new float[256];
        Arrays.fill(data, 1.5f);
        try (Context forced = Context.create(Settings.defaults().code(code))) {
            Execution execution = forced.build(SCALE).kernel("k").run(Range.of(data.length), data, 2);
            assertEquals(code == Code.SCALAR ? 256 : 0, execution.scalarItems());
            assertEquals(code == Code.VECTOR ? 256 : 0, execution.vectorItems());
            assertEquals(code == Code.VECTOR, execution.reason().isEmpty());
        }
        assertEquals(3f, data[255]);
    }

    @Test
    void followsOffsetsAndLocalSizes() {
        Kernel ids = kernel("""
                kernel void k(global int *out) {
                    out[get_global_linear_id()] = 100 * get_global_id(1) + 10 * get_global_id(0) + get_group_id(0);
                }""");
        int[] out = new int[8];
        ids.run(Range.of(4, 2).withLocal(2, 1).withOffset(1, 3), out);
        assertArrayEquals(new int[] {310, 320, 331, 341, 410, 420, 431, 441}, out);
    }

    @Test
    void anEmptyRangeDoesNothing() {
        Execution execution = kernel(SCALE).run(Range.of(0), new float[0], 1f);
        assertEquals(0, execution.scalarItems() + execution.vectorItems());
    }

    @Test
    void usesTheRequiredLocalSize() {
        Kernel fixed = kernel("""
                kernel __attribute__((reqd_work_group_size(3, 1, 1))) void k(global int *out) {
                    local int sizes[5];
                    sizes[get_local_id(0)] = get_local_size(0);
                    barrier(CLK_LOCAL_MEM_FENCE);
                    out[get_global_id(0)] = sizes[2 - get_local_id(0)];
                }""");
        int[] out = new int[6];
        fixed.run(Range.of(6), out);
        assertArrayEquals(new int[] {3, 3, 3, 3, 3, 3}, out);
        assertArrayEquals(new long[] {3}, fixed.localSize(Range.of(6)));
        assertContains(fixed.attributes(), "reqd_work_group_size");
        assertTrue(fixed.localMemoryBytes() >= 5 * Integer.BYTES);
    }

    @Test
    void reportsTheSubGroupSizeThatKernelsSee() {
        Kernel sizes = kernel("kernel void k(global int *out) { *out = get_max_sub_group_size(); }");
        Range range = Range.of(64).withLocal(64);
        int[] seen = new int[1];
        sizes.run(range, seen);
        assertEquals(seen[0], sizes.subGroupSize(range));
    }

    @Test
    void namesABadWorkSize() {
        Kernel scale = context.build(SCALE).kernel("k");
        float[] data = new float[10];
        assertRefused(
                "CL_INVALID_WORK_GROUP_SIZE", "10", () -> scale.run(Range.of(10).withLocal(3), data, 1f));
        assertRefused(
                "CL_INVALID_WORK_GROUP_SIZE",
                "dimensions",
                () -> Range.of(10, 10).withLocal(2));
        assertRefused("CL_INVALID_GLOBAL_WORK_SIZE", "negative", () -> Range.of(-1));
        assertRefused("CL_INVALID_WORK_DIMENSION", "not 4", () -> Range.of(1, 1, 1, 1));
    }

    @Test
    void describesItsParameters() {
        Kernel described = kernel("""
                typedef struct { char tag; float2 at; } mark;
                kernel void k(global const mark *m, local uint *l, constant int *c, write_only image2d_t i, short s) {}""");
        assertEquals(
                "k(global const mark* m, local uint* l, constant int* c, write_only image2d_t i, short s)",
                described.toString());
        assertEquals(
                List.of(false, false, false, true, false),
                described.parameters().stream().map(Parameter::isWritable).toList());
        assertEquals(16, described.parameter("m").elementBytes());
        assertEquals(
                List.of(
                        new Parameter.Scalar(".tag", 0, "char"),
                        new Parameter.Scalar(".at.s0", 8, "float"),
                        new Parameter.Scalar(".at.s1", 12, "float")),
                described.parameter("m").scalars());
        assertRefused("CL_INVALID_ARG_INDEX", "'z'", () -> described.parameter("z"));
    }

    @Test
    void capturesPrintf() {
        StringBuilder printed = new StringBuilder();
        context.onPrintf(printed::append);
        kernel("kernel void k(int n) { printf(\"café %03d\\n\", n); }").run(Range.of(1), 7);
        assertEquals("café 007\n", printed.toString());
    }

    @Test
    void threadsMayShareAKernel() {
        Kernel scale = kernel(SCALE);
        IntStream.range(0, 200).parallel().forEach(factor -> {
            float[] data = {1, 2};
            scale.run(Range.of(2), data, factor);
            assertArrayEquals(new float[] {factor, 2 * factor}, data);
        });
    }
}
