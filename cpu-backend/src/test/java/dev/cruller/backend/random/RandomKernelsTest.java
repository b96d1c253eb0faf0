package dev.cruller.backend.random;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.cruller.backend.Harness;
import dev.cruller.backend.launch.CodeKind;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Both kinds of code must agree with a model of each random kernel. {@code -Dcruller.test.kernels=N} runs more. */
class RandomKernelsTest {
    @TestFactory
    Stream<DynamicTest> agreeWithTheirModels() {
        return IntStream.range(0, Integer.getInteger("cruller.test.kernels", 36))
                .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> check(seed)));
    }

    private static void check(int seed) {
        RandomKernel kernel = new RandomKernel(seed);
        int[] input = new SplittableRandom(~seed).ints(64).toArray();
        int[] expected = kernel.expected(input);
        try (Harness harness = new Harness("random.cl", kernel.source(), "", 128 << (seed % 3))) {
            MemorySegment in = harness.allocate(4L * input.length).copyFrom(MemorySegment.ofArray(input));
            for (CodeKind kind : CodeKind.values()) {
                MemorySegment out = harness.allocate(4L * kernel.items());
                harness.run("run", Harness.range(kernel.items(), kernel.items()), kind, in, out);
                assertArrayEquals(
                        expected, out.toArray(ValueLayout.JAVA_INT), () -> kind + " code of\n" + kernel.source());
            }
        }
    }
}
