package dev.cruller.conformance.random;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;

/** A kernel that takes the {@link Buffers}, with its launches. */
record Sample(String name, String source, List<Launch> launches) implements Serializable {
    static final String OPTIONS = "-cl-std=CL3.0 -cl-fp32-correctly-rounded-divide-sqrt -w";

    /** One source with all of these kernels. */
    static String program(List<Sample> samples) {
        return samples.stream()
                .map(Sample::source)
                .collect(Collectors.joining("", "#pragma OPENCL FP_CONTRACT OFF\n", ""));
    }
}
