package dev.cruller.backend.math;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import dev.cruller.backend.CpuKernel;
import dev.cruller.backend.CpuProgram;
import dev.cruller.backend.launch.AddressMap;
import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Cancellation;
import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.CodeSettings;
import dev.cruller.backend.launch.CodeUsage;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.frontend.Frontend;
import dev.cruller.frontend.options.CompileOptions;
import dev.cruller.frontend.options.Target;
import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.ir.build.BuildResult;
import dev.cruller.ir.build.SourceFile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;

/** Evaluates an expression for each sample in a kernel. Values go in and out as doubles, which hold them all. */
final class Device {
    private static final int GROUP_SIZE = 64;

    private Device() {}

    /** The results, on which scalar and vector code must agree. */
    static double[] evaluate(String expression, Format format, List<Sample> samples) {
        return evaluate(expression, format, samples, new CodeSettings(true, Set.of(), false, Frontend.builtIns()));
    }

    static double[] evaluateWorst(
            String expression, Format format, List<Sample> samples, CodeSettings.MathOption... options) {
        return evaluate(
                expression, format, samples, new CodeSettings(true, Set.of(options), true, Frontend.builtIns()));
    }

    private static double[] evaluate(String expression, Format format, List<Sample> samples, CodeSettings settings) {
        String unsigned =
                switch (format) {
                    case HALF -> "ushort";
                    case FLOAT -> "uint";
                    case DOUBLE -> "ulong";
                };
        SourceFile source = SourceFile.of("math.cl", """
            #pragma OPENCL EXTENSION cl_khr_fp16 : enable
            typedef %1$s T;
            typedef %1$s3 T3;
            typedef %2$s U;
            kernel void evaluate(global const double4 *samples, global double *results) {
                double4 sample = samples[get_global_id(0)];
                T x = sample.x, y = sample.y, z = sample.z, t;
                int n = sample.w, k;
                results[get_global_id(0)] = (%3$s);
            }
            """.formatted(format, unsigned, expression));
        BuildResult built = Frontend.build(source, CompileOptions.DEFAULT, Target.FULL, IncludeResolver.none());
        assertNotNull(built.unit(), built.log());
        try (CpuProgram program = new CpuProgram(built.unit(), new AddressMap(), settings, null)) {
            CpuKernel kernel = program.kernel(built.unit().kernels().getFirst());
            double[] results = run(kernel, CodeKind.SCALAR, samples);
            assertArrayEquals(results, run(kernel, CodeKind.VECTOR, samples), "vector code differs from scalar code");
            return results;
        }
    }

    private static double[] run(CpuKernel kernel, CodeKind kind, List<Sample> samples) {
        int items = Math.ceilDiv(samples.size(), GROUP_SIZE) * GROUP_SIZE;
        double[] arguments = samples.stream()
                .flatMapToDouble(s -> DoubleStream.of(s.x(), s.y(), s.z(), s.n()))
                .toArray();
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment in = arena.allocateFrom(JAVA_DOUBLE, Arrays.copyOf(arguments, 4 * items));
            MemorySegment out = arena.allocate(JAVA_DOUBLE, items);
            CodeUsage outcome = kernel.run(new Launch(
                    new NdRange(1, Extent.ZERO, new Extent(items, 1, 1), new Extent(GROUP_SIZE, 1, 1)),
                    List.of(new Argument.Memory(in, 0), new Argument.Memory(out, 0)),
                    8,
                    1,
                    kind,
                    new Cancellation(),
                    _ -> {},
                    null));
            assertEquals(kind == CodeKind.VECTOR ? items : 0, outcome.vectorItems(), outcome.reason());
            return Arrays.copyOf(out.toArray(JAVA_DOUBLE), samples.size());
        }
    }
}
