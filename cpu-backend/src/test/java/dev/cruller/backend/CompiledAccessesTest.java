package dev.cruller.backend;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cruller.backend.dispatch.VectorSupport;
import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.Launch;
import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * C2 may drop or reorder stores that it takes to be apart or alike, and misjudges gathers, scatters and masked stores.
 * This runs in a JVM that compiles in the foreground, for long enough that C2 has the vector code.
 */
@Tag("own-jvm")
class CompiledAccessesTest {
    private static final int ITEMS = 4096;
    private static final int LAUNCHES = 100;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "local long t[64]; t[l * 37 & 63] = x; barrier(CLK_LOCAL_MEM_FENCE); out[i] = t[l * 21 & 63];",
                "local int2 t[64]; t[l * 37 & 63] = (int2) (x, i); barrier(CLK_LOCAL_MEM_FENCE);"
                        + " int2 v = t[l * 21 & 63]; out[i] = v.x - v.y;",
                "int a[12] = {0}; a[x % 12] = 1; a[x / 12 % 12] = 2; a[0] += 4; a[9] = x; out[i] = a[x / 4 % 12] + a[1];",
                "int a[12] = {0}; a[9] = x; a[0] = 7; out[i] = a[x % 12]; a[9] = 3; out[i] += a[x / 4 % 12];",
                "out[i] = 5; if (x & 1) out[i] = 6; if (x & 2) out[i] = 7;",
                "local uchar4 t[64]; t[l * 37 & 63] = as_uchar4(x); barrier(CLK_LOCAL_MEM_FENCE);"
                        + " if (x & 4) t[l * 37 & 63].yz = 9; barrier(CLK_LOCAL_MEM_FENCE); out[i] = as_int(t[l ^ 5]);",
                "global short *s = (global short *) out; if (x & 8) s[2 * i + 1] = x >> 9; s[2 * i] = in[x % 4096];",
                "uchar4 a = vload4(i, (global uchar *) in), b = vload4(i ^ 64, (global uchar *) in);"
                        + " vstore4(a < b ? add_sat(a, b) : max(a * b, sub_sat(a, b)), i, (global uchar *) out);",
                "short2 a = vload2(i, (global short *) in), b = vload2(i ^ 64, (global short *) in);"
                        + " vstore2(a <= b ? add_sat(a, b) : min(a * b, a >> 3), i, (global short *) out);"
            })
    void compiledVectorCodeAgreesWithScalarCode(String body) {
        String source = """
                kernel void k(global uint *in, global int *out) {
                    int i = get_global_id(0), l = get_local_id(0);
                    uint x = in[i];
                    %s
                }
                """.formatted(body);
        int widest = VectorSupport.preferredBits();
        for (int run = 0; run < 3; run++) {
            String calls = run == 0 ? Harness.PUBLIC_CALLS : "";
            try (Harness harness = new Harness("k.cl", source, calls, run < 2 ? widest : Math.max(widest / 2, 128))) {
                MemorySegment in = harness.allocate(4L * ITEMS)
                        .copyFrom(MemorySegment.ofArray(
                                new SplittableRandom(1).ints(ITEMS).toArray()));
                MemorySegment expected = harness.allocate(4L * ITEMS);
                MemorySegment out = harness.allocate(4L * ITEMS);
                harness.run("k", Harness.range(ITEMS, 64), CodeKind.SCALAR, in, expected);
                for (int round = 0; round < LAUNCHES; round++) {
                    Launch launch = harness.launch(
                            "k", Harness.range(ITEMS, 64), CodeKind.VECTOR, Harness.buffers(in, out.fill((byte) 0)));
                    harness.kernel("k").run(Harness.onOneThread(launch));
                    assertEquals(-1, expected.mismatch(out), "launch " + round + " of run " + run);
                }
            }
        }
    }
}
