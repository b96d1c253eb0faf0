package dev.cruller.conformance.random;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;

/** A kernel that takes the {@link Buffers}, with its launches. */
record Sample(String name, String source, List<Launch> launches) implements Serializable {
    static final String ROUNDING = "-cl-fp32-correctly-rounded-divide-sqrt";
    static final String OPTIONS = "-cl-std=CL3.0 -w " + ROUNDING;

    private static final String PRAGMAS = """
            #pragma OPENCL FP_CONTRACT OFF
            #pragma OPENCL EXTENSION cl_khr_fp16 : enable
            """;

    /** One source with all of these kernels. */
    static String program(List<Sample> samples) {
        return samples.stream().map(Sample::source).collect(Collectors.joining("", PRAGMAS, ""));
    }

    /** Changes when the generator makes something else of the seed. */
    String key() {
        return name + ":" + Buffers.digest(source + launches);
    }
}
