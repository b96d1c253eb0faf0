package dev.cruller.benchmarks;

import dev.cruller.Execution;
import dev.cruller.Program;
import dev.cruller.Range;
import dev.cruller.Source;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** The time from source to result in a warm JVM, for a 30-line kernel that it has not seen before. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class BuildBenchmark extends ContextBenchmark {
    private final Source source = Source.resource(BuildBenchmark.class, "fresh.cl");
    private final float[] data = new float[1000];
    private int seed;

    @Benchmark
    public List<String> build() {
        try (Program program = context.build(source.withMacro("SEED", seed++))) {
            return program.kernelNames();
        }
    }

    @Benchmark
    public Execution buildAndRun() {
        try (Program program = context.build(source.withMacro("SEED", seed++))) {
            return program.kernel("smooth").run(Range.of(data.length), data, data.length);
        }
    }
}
