package dev.cruller.conformance.builtin;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * An expression that works lane by lane, for one choice of types.
 *
 * @param expression OpenCL C over the arguments {@code a}, {@code b} and {@code c}. It may store through {@code &t}, of
 *     the type of {@code a}, and through {@code &n}, of ints.
 */
record Overload(String expression, Scalar result, List<Scalar> parameters, int width, List<Sample> samples) {
    private static final List<Integer> VECTOR_WIDTHS = List.of(2, 3, 4, 8, 16);

    /** Takes the widths in turn, since trying each with every type would take too long. */
    static int vectorWidth(int turn) {
        return VECTOR_WIDTHS.get(Math.floorMod(turn, VECTOR_WIDTHS.size()));
    }

    int vectors() {
        return Math.ceilDiv(samples.size(), width);
    }

    String describe(Sample sample) {
        return IntStream.range(0, parameters.size())
                .mapToObj(i -> parameters.get(i).name(width) + " " + (char) ('a' + i) + " = "
                        + parameters.get(i).show(sample.arguments().get(i)))
                .collect(Collectors.joining(", ", expression + " with ", ""));
    }
}
