package dev.cruller.conformance.random;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.zip.CRC32;

/**
 * A random kernel takes six buffers, {@code g0} twice, then local memory for a number per work-item, 16 bytes by value,
 * and a count.
 */
final class Buffers {
    static final int ITEMS = 256;
    static final int GROUP = 64;
    static final int ELEMENT_BYTES = 64;
    static final int SCRATCH_BYTES = 4 * GROUP;

    /** {@code flat} has three parts of this size. */
    static final int FLAT_PART = 32 * ITEMS;

    static final int[] GIVEN = {0x3fc00000, -7, 0x80c1_3c05, 300};

    /** The buffer that each of the first parameters takes. */
    static final List<Integer> PARAMETERS = List.of(0, 1, 2, 2, 3, 4, 5);

    private static final int INPUT_ELEMENTS = 5888;

    /** The first contents of {@code in}, {@code out}, {@code g0}, {@code g1}, {@code counts} and {@code flat}. */
    static final List<byte[]> CONTENTS = List.of(
            input(-1),
            new byte[8 * ITEMS],
            pattern(4 * ITEMS * ELEMENT_BYTES),
            pattern(4 * ITEMS * ELEMENT_BYTES),
            new byte[4 * (8 + ITEMS)],
            pattern(3 * FLAT_PART));

    /** Other contents for {@code in}. */
    static final byte[] OTHER_INPUT = input(-2);

    private Buffers() {}

    /** Where {@code in} has elements of a type. */
    static int inputOffset(Type type) {
        return type.isFloat() ? INPUT_ELEMENTS * (type.isHalf() ? 20 : 4 + type.elementBytes()) : 0;
    }

    static String digest(String text) {
        return digest(List.of(text.getBytes(StandardCharsets.UTF_8)));
    }

    /** What a run amounts to, given all buffers but the first. */
    static String digest(List<byte[]> contents) {
        CRC32 sum = new CRC32();
        contents.forEach(sum::update);
        return "%08x".formatted(sum.getValue());
    }

    private static byte[] input(long seed) {
        Dice dice = new Dice(seed);
        ByteBuffer bytes = ByteBuffer.allocate(48 * INPUT_ELEMENTS).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < 2 * INPUT_ELEMENTS; i++) {
            bytes.putInt(
                    dice.oneIn(2) ? (int) dice.bits() : dice.among(0, -1, Integer.MIN_VALUE, dice.between(-9, 40)));
        }
        for (int i = 0; i < INPUT_ELEMENTS; i++) {
            bytes.putFloat((float) real(dice));
        }
        for (int i = 0; i < INPUT_ELEMENTS; i++) {
            bytes.putDouble(real(dice));
        }
        for (int i = 0; i < INPUT_ELEMENTS; i++) {
            bytes.putShort(Float.floatToFloat16((float) real(dice) / 16));
        }
        // Wide elements reach this far.
        while (bytes.hasRemaining()) {
            bytes.putLong(dice.bits());
        }
        return bytes.array();
    }

    private static double real(Dice dice) {
        return dice.oneIn(12)
                ? dice.among(0.0, -0.0, 2.5, -0.5, Double.NaN, Double.NEGATIVE_INFINITY, 0x1p-140, 0x1p31, 0x1p63)
                : dice.between(-99_999, 99_999) / 97.0;
    }

    /** No byte makes a float a NaN. */
    private static byte[] pattern(int length) {
        byte[] bytes = new byte[length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) (i * 7 % 71);
        }
        return bytes;
    }
}
