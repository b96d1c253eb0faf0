package dev.cruller.backend.printf;

import java.util.Locale;

/** The conversions {@code d i o u x X}. */
final class IntegerText {
    private IntegerText() {}

    static String format(Conversion conversion, long bits) {
        char letter = conversion.letter();
        int spare = Long.SIZE - conversion.integerBits();
        boolean isSigned = letter == 'd' || letter == 'i';
        long value = isSigned ? (bits << spare) >> spare : (bits << spare) >>> spare;
        boolean isNegative = isSigned && value < 0;
        int radix = letter == 'o' ? 8 : letter == 'x' || letter == 'X' ? 16 : 10;

        String digits = value == 0 ? "" : Long.toUnsignedString(isNegative ? -value : value, radix);
        digits = "0".repeat(Math.max(0, conversion.precisionOr(1) - digits.length())) + digits;
        if (conversion.isAlternate() && radix == 8 && !digits.startsWith("0")) {
            digits = "0" + digits;
        }
        String prefix = isSigned ? conversion.sign(isNegative) : "";
        if (conversion.isAlternate() && radix == 16 && value != 0) {
            prefix = "0x";
        }
        String field = conversion.pad(prefix, digits, !conversion.hasPrecision());
        return letter == 'X' ? field.toUpperCase(Locale.ROOT) : field;
    }
}
