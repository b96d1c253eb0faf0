package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Faults that random kernels found, each shrunk to a small kernel. */
class RandomFindsTest {
    /** The counter is the same for the whole group, but the checks' own branches put it in lanes. */
    @Test
    void aUniformValueThatIsInLanesCrossesABarrier() {
        String source = """
                kernel void k(global const uchar *in, global ulong *out, uint n) {
                    ulong id = get_global_linear_id();
                    for (int turn = n % 4; turn >= 0; --turn) {
                        if (in[get_local_size(0) + 36] % 3 == 1) {
                            barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
                            if ((uchar) get_local_size(0) % 3 == 1) continue;
                        }
                    }
                    uint count = 0;
                    do {} while (++count < convert_uint_sat(in[max((int) id - 1, 0)]) % 4);
                    out[id] += count;
                }""";
        byte[] in = new byte[64];
        Arrays.fill(in, (byte) 7);
        long[] out = new long[64];
        try (Context context =
                Context.create(Settings.defaults().code(Code.VECTOR).checkAll())) {
            Kernel kernel = context.build(source, "-cl-std=CL3.0").kernel("k");
            kernel.run(Range.of(32, 2).withLocal(16, 2), in, out, 1);
            kernel.run(Range.of(32, 2).withLocal(16, 2), in, out, 21);
        }
        long[] expected = new long[64];
        Arrays.fill(expected, 2 * (7 % 4));
        assertArrayEquals(expected, out);
    }
}
