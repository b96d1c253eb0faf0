package dev.cruller.junit;

import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.platform.commons.support.ReflectionSupport;

/** Two arrays of one type. Floats and doubles have a tolerance, and all else must be equal. */
final class ElementComparison extends Comparison {
    private final Object expected;
    private final Object actual;

    ElementComparison(Object expected, Object actual, Tolerance tolerance) {
        super("elements", Array.getLength(expected), Array.getLength(actual), tolerance);
        this.expected = expected;
        this.actual = actual;
    }

    @Override
    double excess(int index) {
        if (isReal()) {
            return tolerance.excess(Array.getDouble(expected, index), Array.getDouble(actual, index), ulp(index));
        }
        return Objects.equals(content(Array.get(expected, index)), content(Array.get(actual, index))) ? 0 : 1;
    }

    @Override
    String describe(int index) {
        String values = "[" + index + "] expected " + content(Array.get(expected, index)) + " but was "
                + content(Array.get(actual, index));
        return isReal()
                ? values
                        + tolerance.describe(
                                Array.getDouble(expected, index), Array.getDouble(actual, index), ulp(index))
                : values;
    }

    private boolean isReal() {
        return expected instanceof float[] || expected instanceof double[];
    }

    private double ulp(int index) {
        return expected instanceof float[] floats ? Math.ulp(floats[index]) : Math.ulp(((double[]) expected)[index]);
    }

    /** A record compares and prints the arrays of a struct by identity, so they become lists. */
    private static @Nullable Object content(@Nullable Object value) {
        if (value instanceof Record) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (RecordComponent member : value.getClass().getRecordComponents()) {
                members.put(member.getName(), content(ReflectionSupport.invokeMethod(member.getAccessor(), value)));
            }
            return members;
        }
        return value != null && value.getClass().isArray()
                ? IntStream.range(0, Array.getLength(value))
                        .mapToObj(i -> content(Array.get(value, i)))
                        .toList()
                : value;
    }
}
