package dev.cruller.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.Context;
import dev.cruller.Kernel;
import dev.cruller.OpenClException;
import dev.cruller.Range;
import dev.cruller.Source;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ExplainTest extends DebugFixture {
    private String explain(String kernel, String launch, String element) {
        return run(
                        kernel,
                        Stream.concat(
                                        Stream.of(launch.split(" ")),
                                        Stream.of("--root", folder.toString(), "--explain", element))
                                .toArray(String[]::new))
                .output();
    }

    private static void assertRows(String text, String... rows) {
        for (String row : rows) {
            assertTrue(text.lines().map(String::strip).anyMatch(row::equals), "expected '" + row + "' in:\n" + text);
        }
    }

    @Test
    void followsCallsBarriersAndIndices() {
        assertEquals("""
                out[1] = 37 was written by work-item (1, 0, 0) of k at k.cl:8
                k.cl:8: out[id] = id > 0 ? square(tile[other]) + 1 : in[0];
                    out[1] = 37 from id = 1, x = 6
                k.cl:4: int id = get_global_id(0);
                    id = 1
                    id = 2 in work-item (2, 0, 0)
                k.cl:1: int square(int x) { return x * x; }
                    x = 6 from tile[2] = 6 with other = 2
                k.cl:5: tile[id] = in[id] * 2;
                    tile[2] = 6 from in[2] = 3 with id = 2 in work-item (2, 0, 0)
                k.cl:7: int other = n - 1 - id;
                    other = 2 from n = 4, id = 1""", explain("""
                int square(int x) { return x * x; }
                kernel void k(global const int *in, global int *out, int n) {
                    local int tile[4];
                    int id = get_global_id(0);
                    tile[id] = in[id] * 2;
                    barrier(CLK_LOCAL_MEM_FENCE);
                    int other = n - 1 - id;
                    out[id] = id > 0 ? square(tile[other]) + 1 : in[0];
                }
                """, "-g 4 -l 4 in=1,2,3,4 out=zeros n=4", "out[n - 3]"));
    }

    @Test
    void followsBuiltInFunctions() {
        assertRows(
                explain("""
                kernel void k(global const float *in, global float2 *out) {
                    local float copy[8];
                    event_t done = async_work_group_copy(copy, in, 8, 0);
                    wait_group_events(1, &done);
                    float mine = copy[get_local_id(0)];
                    float next = sub_group_shuffle(mine, (get_sub_group_local_id() + 1) % 4);
                    out[get_global_id(0)] = (float2)(sqrt(next), 0);
                }
                """, "--std CL3.0 -g 4 -l 4 in=1,4,9,16,0,0,0,0 out=zeros", "out[1].x"),
                "out[1] = (3, 0) from next = 9",
                "next = 9 from mine = 9",
                "mine = 9 from copy[2] = 9 in work-item (2, 0, 0)");
        assertRows(
                explain("""
                kernel void k(read_only image2d_t from, write_only image2d_t to) {
                    int2 at = (int2)(get_global_id(0), get_global_id(1));
                    write_imagef(to, at, read_imagef(from, at.yx) + 2);
                }
                """, "-g 2x2 from=image:r:float to=image:r:float", "to[1][0]"),
                "to[1][0] = 2 was written by work-item (0, 1, 0) of k at k.cl:3",
                "to[1][0] = 2 from from[0][1] = 0 with at = (0, 1)");
    }

    @Test
    void followsAtomicsIntoOtherGroups() {
        String text = explain("""
                kernel void k(global const int *in, global int *total) {
                    atomic_add(total, in[get_global_id(0)]);
                }
                """, "-g 8 -l 2 in=range total=0", "total[0]");
        assertRows(
                text,
                "total[0] = 28 from in[7] = 7, total[0] = 21",
                "total[0] = 3 from in[2] = 2, total[0] = 1 in work-item (2, 0, 0)",
                "It goes back to further work-groups, which were not followed.");
    }

    @Test
    void keepsToAScreenUnlessAskedForAll() {
        String kernel = """
                kernel void k(global int *a) {
                    int sum = 0;
                    for (int i = 0; i < 100; i++) sum += a[i];
                    a[0] = sum;
                }
                """;
        assertEquals(24, explain(kernel, "-g 1 a=range:100", "a[0]").lines().count());
        assertRows(
                explain(kernel, "-g 1 a=range:100 --explain-lines 0", "a[0]"),
                "sum = 1 from a[1] = 1, sum = 0 with i = 1");
    }

    @Test
    @Tag("slow")
    void aLongLoopIsCutAndSaysSo() {
        assertRows(
                explain("""
                kernel void k(global uint *a) {
                    uint sum = 0;
                    for (uint i = 0; i < 200000; i++) sum += 3;
                    a[0] = sum;
                }
                """, "-g 1 a=0", "a[0]"),
                "sum = 600000 from sum = 599997",
                "It goes back further than the last 500000 reads and writes, which are all that is kept.");
    }

    @Test
    void saysWhatWasNeverWrittenAndRefusesWhatIsNoElement() {
        String kernel =
                "typedef struct { int n; float m; } S; kernel void k(global S *s) { s[get_global_id(0)].n = 1; }";
        assertEquals(
                "s[1].m = 5 is as it was before the launch: no work-item of k wrote it.",
                explain(kernel, "-g 2 s=fill:5", "s[1].m"));
        run(kernel, "-g", "2", "s=zeros", "--explain", "s[2]").assertFails(1, "'s[2]' lies outside every buffer");
        run(kernel, "-g", "2", "s=zeros", "--explain", "s").assertFails(1, "'s' is no element in memory");
        run(kernel, "-g", "2", "s=zeros", "--explain", "t[0]").assertFails(1, "undeclared identifier 't'");
        run(kernel, "-g", "2", "s=zeros", "--explain", "s[").assertFails(1, "expected");
    }

    @Test
    void javaExplainsACopy() {
        try (Context context = Context.create()) {
            Kernel kernel = context.build(Source.file(
                            source("kernel void k(global float *a, float f) { a[get_global_id(0)] *= f; }")))
                    .kernel("k");
            float[] values = {1, 2};
            assertRows(kernel.explain("a[1]", Range.of(2), values, 3f), "a[1] = 6 from f = 3, a[1] = 2");
            assertArrayEquals(new float[] {1, 2}, values);
            assertThrows(OpenClException.class, () -> kernel.explain("b[1]", Range.of(2), values, 3f));
        }
    }
}
