package dev.cruller.conformance.builtin;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.conformance.opencl.CallFailure;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The assertions of the checks. */
final class Expect {
    private Expect() {}

    static void that(boolean holds, String otherwise) {
        if (!holds) {
            throw new CallFailure(otherwise);
        }
    }

    static void equal(String what, long actual, long expected) {
        that(actual == expected, what + " is " + actual + ", not " + expected);
    }

    static void equal(String what, String actual, String expected) {
        that(actual.equals(expected), what + " is '" + actual + "', not '" + expected + "'");
    }

    static void atLeast(String what, long actual, long least) {
        that(Long.compareUnsigned(actual, least) >= 0, what + " is " + actual + ", less than " + least);
    }

    static void ints(String what, MemorySegment actual, int... expected) {
        equal(what, Arrays.toString(actual.toArray(JAVA_INT)), Arrays.toString(expected));
    }

    static void longs(String what, MemorySegment actual, long... expected) {
        equal(what, Arrays.toString(actual.toArray(JAVA_LONG)), Arrays.toString(expected));
    }

    static void near(String what, MemorySegment actual, double tolerance, double... expected) {
        float[] values = actual.toArray(JAVA_FLOAT);
        that(
                values.length == expected.length
                        && IntStream.range(0, values.length)
                                .allMatch(i -> Math.abs(values[i] - expected[i]) <= tolerance),
                what + " is " + Arrays.toString(values) + ", not " + Arrays.toString(expected));
    }
}
