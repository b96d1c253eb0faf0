package dev.cruller.frontend.preprocess;

import dev.cruller.frontend.ast.Expression;
import dev.cruller.ir.Location;
import dev.cruller.ir.build.Diagnostics;
import dev.cruller.ir.build.SourceFile;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Decodes number, character and string tokens. After an error each gives some value, so that the build goes on. */
public final class Literals {
    private Literals() {}

    /** An integer or a floating literal. */
    public static Expression number(Token token, Diagnostics diagnostics) {
        Location location = token.locate(diagnostics.sources());
        String text = token.text().toLowerCase(Locale.ROOT);
        int radix = text.startsWith("0x") ? 16 : text.startsWith("0b") ? 2 : 10;
        int start = radix == 10 ? 0 : 2;
        int end = skipDigits(text, start, radix);
        boolean isFloat = radix != 2 && (text.startsWith(".", end) || text.startsWith(radix == 16 ? "p" : "e", end));
        Expression literal = isFloat
                ? floating(text, start, radix, location)
                : integer(text, start, end, radix == 10 && text.startsWith("0") ? 8 : radix, location);
        if (literal != null) {
            return literal;
        }
        boolean overflows = !isFloat && end - start > 16 && isIntegerSuffix(text.substring(end));
        diagnostics.error(
                location,
                overflows
                        ? "integer constant is too large for any integer type"
                        : "invalid numeric constant '" + token.text() + "'");
        return new Expression.IntegerLiteral(1, true, false, false, location);
    }

    private static @Nullable Expression integer(String text, int start, int end, int radix, Location location) {
        String suffix = text.substring(end);
        if (!isIntegerSuffix(suffix)) {
            return null;
        }
        try {
            long value = Long.parseUnsignedLong(text, start, end, radix);
            return new Expression.IntegerLiteral(
                    value, radix == 10, suffix.contains("u"), suffix.contains("l"), location);
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private static boolean isIntegerSuffix(String suffix) {
        return switch (suffix) {
            case "", "u", "l", "ul", "lu", "ll", "ull", "llu" -> true;
            default -> false;
        };
    }

    private static @Nullable Expression floating(String text, int start, int radix, Location location) {
        int end = skipDigits(text, start, radix);
        if (text.startsWith(".", end)) {
            end = skipDigits(text, end + 1, radix);
        }
        if (end == start || (end == start + 1 && text.charAt(start) == '.')) {
            return null;
        }
        if (text.startsWith(radix == 16 ? "p" : "e", end)) {
            int exponent = text.startsWith("+", end + 1) || text.startsWith("-", end + 1) ? end + 2 : end + 1;
            end = skipDigits(text, exponent, 10);
            if (end == exponent) {
                return null;
            }
        } else if (radix == 16) {
            return null;
        }
        Expression.FloatLiteral.Suffix suffix =
                switch (text.substring(end)) {
                    case "" -> Expression.FloatLiteral.Suffix.NONE;
                    case "f" -> Expression.FloatLiteral.Suffix.FLOAT;
                    case "h", "f16" -> Expression.FloatLiteral.Suffix.HALF;
                    case "l" -> Expression.FloatLiteral.Suffix.LONG;
                    default -> null;
                };
        return suffix == null ? null : new Expression.FloatLiteral(text.substring(0, end), suffix, location);
    }

    private static int skipDigits(String text, int from, int radix) {
        int end = from;
        while (end < text.length() && Character.digit(text.charAt(end), radix) >= 0) {
            end++;
        }
        return end;
    }

    /** One character is a signed {@code char}; several are the bytes of an {@code int}, the first one highest. */
    public static int character(Token token, Diagnostics diagnostics) {
        String bytes = string(token, diagnostics);
        if (bytes.isEmpty()) {
            diagnostics.error(token.locate(diagnostics.sources()), "empty character constant");
            return 0;
        }
        if (token.text().startsWith("L")) {
            return SourceFile.decode(bytes).codePointAt(0);
        }
        if (bytes.length() == 1) {
            return (byte) bytes.charAt(0);
        }
        diagnostics.warning(token.locate(diagnostics.sources()), "multi-character character constant");
        int value = 0;
        for (int i = 0; i < bytes.length(); i++) {
            value = (value << 8) | bytes.charAt(i);
        }
        return value;
    }

    /** The bytes between the quotes, one to a {@code char}. */
    public static String string(Token token, Diagnostics diagnostics) {
        String text = token.text()
                .substring(token.text().startsWith("L") ? 2 : 1, token.text().length() - 1);
        StringBuilder bytes = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            char c = text.charAt(at++);
            if (c == '\\' && at < text.length()) {
                at = unescape(text, at, bytes, token, diagnostics);
            } else {
                bytes.append(c);
            }
        }
        return bytes.toString();
    }

    /** Decodes what follows a backslash, and gives the index after it. */
    private static int unescape(String text, int at, StringBuilder bytes, Token token, Diagnostics diagnostics) {
        char c = text.charAt(at);
        int simple = "abefnrtv\\'\"?".indexOf(c);
        boolean isOctal = c >= '0' && c <= '7';
        boolean isUniversal = c == 'u' || c == 'U';
        if (simple >= 0) {
            bytes.append("\007\b\033\f\n\r\t\013\\'\"?".charAt(simple));
            return at + 1;
        }
        if (!isOctal && !isUniversal && c != 'x') {
            diagnostics.warning(token.locate(diagnostics.sources()), "unknown escape sequence '\\" + c + "'");
            bytes.append(c);
            return at + 1;
        }
        int radix = isOctal ? 8 : 16;
        int start = isOctal ? at : at + 1;
        int most = isOctal ? 3 : c == 'u' ? 4 : c == 'U' ? 8 : text.length();
        int end = start;
        long value = 0;
        while (end < text.length() && end - start < most && Character.digit(text.charAt(end), radix) >= 0) {
            value = Math.min(value * radix + Character.digit(text.charAt(end++), radix), Integer.MAX_VALUE);
        }
        if (isUniversal ? end - start < most || value > Character.MAX_CODE_POINT : end == start || value > 0xff) {
            diagnostics.error(token.locate(diagnostics.sources()), "escape sequence is incomplete or out of range");
            bytes.append('?');
        } else {
            bytes.append(
                    isUniversal ? SourceFile.encode(Character.toString((int) value)) : String.valueOf((char) value));
        }
        return end;
    }

    /** Makes text fit to stand between double quotes. */
    static String escape(String text) {
        return text.replace("\\", "\\\\").replace("\"", "\\\"");
    }
}
