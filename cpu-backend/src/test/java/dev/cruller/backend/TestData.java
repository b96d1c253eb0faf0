package dev.cruller.backend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import dev.cruller.backend.arithmetic.Elements;
import dev.cruller.ir.DataLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigInteger;
import java.util.List;

/** Numbers in a kernel file, and the memory that holds them. */
record TestData(DataLayout.Scalar type, MemorySegment memory) {
    /** Fills memory with the words, again and again; {@code range} counts from zero, and no words give zeros. */
    static TestData of(DataLayout.Scalar type, MemorySegment memory, List<String> words) {
        TestData data = new TestData(type, memory);
        for (long i = 0; i < data.length() && !words.isEmpty(); i++) {
            long bits = data.parse(word(words, i));
            for (int b = 0; b < type.size(); b++) {
                memory.set(ValueLayout.JAVA_BYTE, i * type.size() + b, (byte) (bits >> (8 * b)));
            }
        }
        return data;
    }

    private static String word(List<String> words, long index) {
        return words.equals(List.of("range")) ? Long.toString(index) : words.get((int) (index % words.size()));
    }

    long length() {
        return memory.byteSize() / type.size();
    }

    private boolean isFloat() {
        return type == DataLayout.Scalar.HALF || type.element().type().isFloat();
    }

    private long parse(String word) {
        if (!isFloat() || word.startsWith("bits:")) {
            String digits = word.replace("bits:", "");
            return new BigInteger(digits.replace("0x", ""), digits.contains("0x") ? 16 : 10).longValue();
        }
        String text = word.replace("inf", "Infinity").replace("nan", "NaN");
        return switch (type) {
            case HALF -> Float.floatToFloat16(Float.parseFloat(text));
            case FLOAT -> Float.floatToRawIntBits(Float.parseFloat(text));
            default -> Double.doubleToRawLongBits(Double.parseDouble(text));
        };
    }

    private long extended(long bits) {
        return bits << (64 - 8 * type.size()) >> (64 - 8 * type.size());
    }

    private long bits(long index) {
        return extended(Elements.read(memory, index * type.size(), type.element()));
    }

    private double real(long bits) {
        return switch (type) {
            case HALF -> Float.float16ToFloat((short) bits);
            case FLOAT -> Float.intBitsToFloat((int) bits);
            default -> Double.longBitsToDouble(bits);
        };
    }

    private boolean near(long a, long b, long ulps) {
        return (isFloat() && (Double.isNaN(real(a)) || Double.isNaN(real(b))))
                ? Double.isNaN(real(a)) && Double.isNaN(real(b))
                : a == b || ((a < 0) == (b < 0) && Math.abs(a - b) <= ulps);
    }

    private String show(long bits) {
        return (isFloat() ? Double.toString(real(bits)) : Long.toString(bits)) + " (0x" + Long.toHexString(bits) + ")";
    }

    /** An underscore matches anything, and a last {@code ~N} allows N units in the last place. */
    void assertHolds(String label, List<String> expectation) {
        boolean tolerant = expectation.getLast().startsWith("~");
        long ulps = tolerant ? Long.parseLong(expectation.getLast().substring(1)) : 0;
        List<String> words = expectation.subList(0, expectation.size() - (tolerant ? 1 : 0));
        assertEquals(0, length() % words.size(), label + ": the expected values do not divide the length");
        for (long i = 0; i < length(); i++) {
            String word = word(words, i);
            if (!word.equals("_") && !near(extended(parse(word)), bits(i), ulps)) {
                fail(label + "[" + i + "] is " + show(bits(i)) + ", not " + word);
            }
        }
    }

    /** Any NaN equals any other. */
    void assertSameBits(String label, TestData other) {
        for (long i = 0; i < length(); i++) {
            if (!near(bits(i), other.bits(i), 0)) {
                fail(label + "[" + i + "] is " + show(bits(i)) + " but also " + show(other.bits(i)));
            }
        }
    }
}
