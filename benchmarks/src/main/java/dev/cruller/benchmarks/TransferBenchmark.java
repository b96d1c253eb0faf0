package dev.cruller.benchmarks;

import dev.cruller.Buffer;
import dev.cruller.ElementType;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** Copies and fills of 16 MiB, beside what the JDK takes for them. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class TransferBenchmark extends ContextBenchmark {
    private static final int INTS = 4 << 20;

    private final MemorySegment sourceSegment = Arena.global().allocate(4L * INTS, 128);
    private final MemorySegment targetSegment = Arena.global().allocate(4L * INTS, 128);

    // The same memory, since the time of a copy also depends on where its ends lie.
    private final Buffer<int[]> source = context.wrap(ElementType.INT, sourceSegment);
    private final Buffer<int[]> target = context.wrap(ElementType.INT, targetSegment);

    @Benchmark
    public void copyBuffer() {
        context.queue().copy(source, target).await();
    }

    @Benchmark
    public MemorySegment copySegment() {
        return targetSegment.copyFrom(sourceSegment);
    }

    @Benchmark
    public void fillBuffer() {
        target.fill(0x01020304);
    }

    @Benchmark
    public void zeroBuffer() {
        target.fill(0);
    }

    @Benchmark
    public MemorySegment fillSegment() {
        return targetSegment.fill((byte) 1);
    }
}
