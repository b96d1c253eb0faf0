package dev.cruller.conformance.random;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.zip.CRC32;

/** A random kernel takes five buffers, {@code g0} twice, then local memory for a number per work-item, and a count. */
final class Buffers {
    static final int ITEMS = 256;
    static final int GROUP = 64;
    static final int ELEMENT_BYTES = 64;
    static final int SCRATCH_BYTES = 4 * GROUP;

    /** The buffer that each of the first parameters takes. */
    static final List<Integer> PARAMETERS = List.of(0, 1, 2, 2, 3, 4);

    private static final int INPUT_ELEMENTS = 5888;

    /** The first contents of {@code in}, {@code out}, {@code g0}, {@code g1} and {@code counts}. */
    static final List<byte[]> CONTENTS =
            List.of(input(), new byte[8 * ITEMS], pattern(), pattern(), new byte[4 * (8 + ITEMS)]);

    private Buffers() {}

    /** Where {@code in} has elements of a type. */
    static int inputOffset(Type type) {
        return type.isFloat() ? INPUT_ELEMENTS * (4 + type.elementBytes()) : 0;
    }

    /** What a run amounts to. */
    static String digest(List<byte[]> contents) {
        CRC32 sum = new CRC32();
        contents.forEach(sum::update);
        return "%08x".formatted(sum.getValue());
    }

    private static byte[] input() {
        Dice dice = new Dice(-1);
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
    private static byte[] pattern() {
        byte[] bytes = new byte[4 * ITEMS * ELEMENT_BYTES];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) (i * 7 % 71);
        }
        return bytes;
    }
}
