package dev.cruller.backend;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.fail;

import dev.cruller.backend.dispatch.VectorSupport;
import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.Launch;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/**
 * Statements that compute the {@code ulong r} of each work-item from its {@code ulong a}, {@code b} and {@code c}, with
 * the same computation in Java.
 *
 * @param input draws one of the three
 */
record Formula(String body, ToLongFunction<SplittableRandom> input, Formula.InJava expected) {
    private static final int ITEMS = 4096;

    interface InJava {
        long of(long a, long b, long c);
    }

    /** On scalar code, and on vector code of both forms and of each size. */
    void checkEverywhere() {
        check(CodeKind.SCALAR, "", 128, 1);
        check(CodeKind.VECTOR, Harness.PUBLIC_CALLS, VectorSupport.preferredBits(), 1);
        for (int bits = 128; bits <= 512; bits *= 2) {
            check(CodeKind.VECTOR, "", bits, 1);
        }
    }

    void check(CodeKind kind, String options, int bits, int launches) {
        String source = """
                #pragma OPENCL EXTENSION cl_khr_fp16 : enable
                kernel void k(global ulong *in, global ulong *out) {
                    int i = get_global_id(0), n = get_global_size(0);
                    ulong a = in[i], b = in[n + i], c = in[2 * n + i], r;
                    %s
                    out[i] = r;
                }
                """.formatted(body);
        SplittableRandom random = new SplittableRandom(1);
        long[] in = LongStream.generate(() -> input.applyAsLong(random))
                .limit(3 * ITEMS)
                .toArray();
        long[] wanted = new long[ITEMS];
        Arrays.setAll(wanted, i -> expected.of(in[i], in[ITEMS + i], in[2 * ITEMS + i]));
        try (Harness harness = new Harness("k.cl", source, options, bits)) {
            MemorySegment inputs = harness.allocate(8L * in.length).copyFrom(MemorySegment.ofArray(in));
            MemorySegment out = harness.allocate(8L * ITEMS);
            for (int round = 0; round < launches; round++) {
                Launch launch = harness.launch(
                        "k", Harness.range(ITEMS, 64), kind, Harness.buffers(inputs, out.fill((byte) 0)));
                harness.kernel("k").run(Harness.onOneThread(launch));
                long mismatch = out.mismatch(MemorySegment.ofArray(wanted));
                if (mismatch >= 0) {
                    int i = (int) mismatch / Long.BYTES;
                    fail("%s code of %d bits%s, launch %d: %x, %x and %x give %x, not %x"
                            .formatted(
                                    kind,
                                    bits,
                                    options,
                                    round,
                                    in[i],
                                    in[ITEMS + i],
                                    in[2 * ITEMS + i],
                                    out.getAtIndex(JAVA_LONG, i),
                                    wanted[i]));
                }
            }
        }
    }

    @Override
    public String toString() {
        return body;
    }
}
