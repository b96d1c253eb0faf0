package dev.cruller.backend.printf;

/** One {@code %[flags][width][.precision][vN][length]letter} of a format. */
final class Conversion {
    /** The largest width or precision. A larger one would not fit in a launch's output anyway. */
    private static final int LIMIT = 1 << 20;

    private static final int ABSENT = -1;

    private final String text;
    private final String flags;
    private final int width;
    private final int precision;
    private final int components;
    private final int integerBits;
    private final char letter;
    private int position;

    /** Reads the conversion whose percent sign is at {@code start}. */
    Conversion(String text, int start) {
        this.text = text;
        position = start + 1;
        while (position < text.length() && "-+ #0".indexOf(text.charAt(position)) >= 0) {
            position++;
        }
        flags = text.substring(start + 1, position);
        width = number();
        precision = skip(".") ? number() : ABSENT;
        components = skip("v") ? number() : 1;
        integerBits = length();
        letter = position < text.length() ? text.charAt(position++) : '\0';
    }

    private boolean skip(String expected) {
        boolean found = text.startsWith(expected, position);
        if (found) {
            position += expected.length();
        }
        return found;
    }

    private int number() {
        int value = 0;
        while (position < text.length() && text.charAt(position) >= '0' && text.charAt(position) <= '9') {
            value = Math.min(10 * value + text.charAt(position++) - '0', LIMIT + 1);
        }
        return value;
    }

    private int length() {
        if (skip("hh")) {
            return Byte.SIZE;
        }
        if (skip("hl")) {
            return Integer.SIZE;
        }
        if (skip("h")) {
            return Short.SIZE;
        }
        // OpenCL reserves all but the plain l, yet code ported from C uses them.
        return skip("ll") || skip("l") || skip("z") || skip("t") || skip("j") ? Long.SIZE : Integer.SIZE;
    }

    boolean isValid() {
        boolean isNumber = isFloat() || "diouxX".indexOf(letter) >= 0;
        boolean hasShape =
                switch (components) {
                    case 1 -> isNumber || "csp".indexOf(letter) >= 0;
                    case 2, 3, 4, 8, 16 -> isNumber;
                    default -> false;
                };
        return hasShape && width <= LIMIT && precision <= LIMIT;
    }

    boolean isFloat() {
        return "aAeEfFgG".indexOf(letter) >= 0;
    }

    /** The index in the format just past this conversion. */
    int end() {
        return position;
    }

    char letter() {
        return letter;
    }

    int components() {
        return components;
    }

    int integerBits() {
        return integerBits;
    }

    boolean hasPrecision() {
        return precision != ABSENT;
    }

    int precisionOr(int fallback) {
        return hasPrecision() ? precision : fallback;
    }

    boolean isAlternate() {
        return hasFlag('#');
    }

    private boolean hasFlag(char flag) {
        return flags.indexOf(flag) >= 0;
    }

    String sign(boolean isNegative) {
        if (isNegative) {
            return "-";
        }
        return hasFlag('+') ? "+" : hasFlag(' ') ? " " : "";
    }

    /** Fills the field. Zeros, where the value allows them, go between the prefix and the body. */
    String pad(String prefix, String body, boolean allowsZeros) {
        int missing = Math.max(0, width - prefix.length() - body.length());
        if (hasFlag('-')) {
            return prefix + body + " ".repeat(missing);
        }
        return allowsZeros && hasFlag('0') ? prefix + "0".repeat(missing) + body : " ".repeat(missing) + prefix + body;
    }
}
