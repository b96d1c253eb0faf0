package dev.cruller.benchmarks;

import dev.cruller.Execution;
import dev.cruller.Program;
import dev.cruller.Range;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Building a source of many ten-line kernels, and running the last of them. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class LongSourceBenchmark extends ContextBenchmark {
    private static final int LINES_PER_KERNEL = 10;

    @Param({"500", "5000", "50000"})
    public int lines;

    private String source = "";

    @Setup
    public void write() {
        source = IntStream.range(0, lines / LINES_PER_KERNEL)
                .mapToObj(LongSourceBenchmark::kernel)
                .collect(Collectors.joining());
    }

    private static String kernel(int number) {
        return """
                kernel void k%1$d(global float *data, int n)
                {
                    int i = get_global_id(0);
                    float sum = %1$d;
                    for (int k = 0; k < n; k++) {
                        if (data[k] > sum) sum += sqrt(data[k]);
                        else sum *= 0.5f;
                    }
                    data[i] = sum;
                }
                """.formatted(number);
    }

    @Benchmark
    public Execution buildAndRun() {
        try (Program program = context.build(source)) {
            return program.kernel("k" + (lines / LINES_PER_KERNEL - 1)).run(Range.of(1), new float[1], 1);
        }
    }
}
