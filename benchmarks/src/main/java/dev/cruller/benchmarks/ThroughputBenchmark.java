package dev.cruller.benchmarks;

import dev.cruller.Buffer;
import dev.cruller.ElementType;
import dev.cruller.Execution;
import dev.cruller.Program;
import dev.cruller.Range;
import dev.cruller.Source;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;

/** Work-items per microsecond, for several kinds of kernel. {@code CRULLER_CODE} forces a kind of code. */
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class ThroughputBenchmark extends ContextBenchmark {
    private static final int ITEMS = 1 << 20;
    private static final Range RANGE = Range.of(ITEMS).withLocal(256);

    @Param({"stream", "polynomial", "transcendental", "divergent", "reduce"})
    public String kernel = "";

    private final Program program = context.build(Source.resource(ThroughputBenchmark.class, "kernels.cl"));
    private final Buffer<float[]> input = context.buffer(randomFractions());
    private final Buffer<float[]> output = context.allocate(ElementType.FLOAT, ITEMS);

    @Benchmark
    @OperationsPerInvocation(ITEMS)
    public Execution run() {
        return program.kernel(kernel).run(RANGE, input, output);
    }

    private static float[] randomFractions() {
        Random random = new Random(1);
        float[] fractions = new float[ITEMS];
        for (int i = 0; i < ITEMS; i++) {
            fractions[i] = random.nextFloat();
        }
        return fractions;
    }
}
