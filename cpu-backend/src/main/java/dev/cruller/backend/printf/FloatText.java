package dev.cruller.backend.printf;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/**
 * The conversions {@code a e f g} and their capitals. They round the exact binary value to nearest even, as C does;
 * {@link java.util.Formatter} rounds its shortest decimal form instead, and half up.
 */
final class FloatText {
    private static final int DEFAULT_PRECISION = 6;
    private static final int FRACTION_BITS = 52;
    private static final int FRACTION_DIGITS = FRACTION_BITS / 4;

    /** No double has a nonzero decimal digit this far along, so arithmetic stops here and zeros follow. */
    private static final int EXACT_DIGITS = 1100;

    private FloatText() {}

    static String format(Conversion conversion, double value) {
        String sign = conversion.sign(Double.doubleToRawLongBits(value) < 0);
        double magnitude = Math.abs(value);
        char style = Character.toLowerCase(conversion.letter());
        String field;
        if (!Double.isFinite(value)) {
            field = conversion.pad(sign, Double.isNaN(value) ? "nan" : "inf", false);
        } else if (style == 'a') {
            field = conversion.pad(sign + "0x", hexadecimal(conversion, magnitude), true);
        } else {
            BigDecimal exact = new BigDecimal(magnitude);
            int precision = conversion.precisionOr(DEFAULT_PRECISION);
            Parts parts =
                    switch (style) {
                        case 'f' -> fixed(exact, precision);
                        case 'e' -> scientific(exact, precision);
                        default -> general(exact, Math.max(1, precision), conversion.isAlternate());
                    };
            field = conversion.pad(sign, parts.join(conversion.isAlternate()), true);
        }
        return style == conversion.letter() ? field : field.toUpperCase(Locale.ROOT);
    }

    private record Parts(String whole, String fraction, String exponent) {
        Parts trimmed() {
            int end = fraction.length();
            while (end > 0 && fraction.charAt(end - 1) == '0') {
                end--;
            }
            return new Parts(whole, fraction.substring(0, end), exponent);
        }

        String join(boolean keepsPoint) {
            return whole + (keepsPoint || !fraction.isEmpty() ? "." : "") + fraction + exponent;
        }
    }

    private static Parts fixed(BigDecimal exact, int precision) {
        String text = exact.setScale(Math.min(precision, EXACT_DIGITS), RoundingMode.HALF_EVEN)
                .toPlainString();
        int point = text.indexOf('.');
        return point < 0
                ? new Parts(text, "", "")
                : new Parts(text.substring(0, point), withZeros(text.substring(point + 1), precision), "");
    }

    private static Parts scientific(BigDecimal exact, int precision) {
        BigDecimal rounded = round(exact, precision + 1);
        String digits = rounded.unscaledValue().toString();
        int exponent = exponent(rounded);
        return new Parts(
                digits.substring(0, 1),
                withZeros(digits.substring(1), precision),
                (exponent < 0 ? "e-" : "e+") + (Math.abs(exponent) < 10 ? "0" : "") + Math.abs(exponent));
    }

    private static Parts general(BigDecimal exact, int digits, boolean keepsZeros) {
        int exponent = exponent(round(exact, digits));
        Parts parts = exponent >= -4 && exponent < digits
                ? fixed(exact, digits - 1 - exponent)
                : scientific(exact, digits - 1);
        return keepsZeros ? parts : parts.trimmed();
    }

    private static BigDecimal round(BigDecimal exact, int digits) {
        return exact.round(new MathContext(Math.min(digits, EXACT_DIGITS), RoundingMode.HALF_EVEN));
    }

    private static int exponent(BigDecimal value) {
        return value.precision() - value.scale() - 1;
    }

    private static String hexadecimal(Conversion conversion, double magnitude) {
        int exponent = magnitude == 0 ? 0 : Math.max(Math.getExponent(magnitude), Double.MIN_EXPONENT);
        int digits = Math.min(conversion.precisionOr(FRACTION_DIGITS), FRACTION_DIGITS);
        long scaled = (long) Math.rint(Math.scalb(magnitude, 4 * digits - exponent));
        long one = 1L << (4 * digits);
        String fraction = Long.toHexString(one | (scaled & (one - 1))).substring(1);
        Parts parts = new Parts(
                Long.toString(scaled / one),
                withZeros(fraction, conversion.precisionOr(digits)),
                (exponent < 0 ? "p" : "p+") + exponent);
        return (conversion.hasPrecision() ? parts : parts.trimmed()).join(conversion.isAlternate());
    }

    private static String withZeros(String digits, int length) {
        return digits + "0".repeat(length - digits.length());
    }
}
