package dev.cruller.benchmarks;

import dev.cruller.Buffer;
import dev.cruller.Execution;
import dev.cruller.Kernel;
import dev.cruller.Range;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** What a launch costs when it has almost no work. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class LaunchBenchmark extends ContextBenchmark {
    private static final int BATCH = 100;
    private static final Range ONE = Range.of(1);

    private final Kernel kernel =
            context.build("kernel void count(global int *n) { ++*n; }").kernel("count");
    private final int[] array = new int[1];
    private final Buffer<int[]> buffer = context.buffer(array);

    @Benchmark
    public Execution runOnBuffer() {
        return kernel.run(ONE, buffer);
    }

    @Benchmark
    public Execution runOnArray() {
        return kernel.run(ONE, array);
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public void launchInBackground() {
        for (int i = 0; i < BATCH; i++) {
            context.queue().launch(kernel, ONE, buffer);
        }
        context.queue().finish();
    }
}
