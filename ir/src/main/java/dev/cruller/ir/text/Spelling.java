package dev.cruller.ir.text;

import dev.cruller.ir.Location;
import java.util.HexFormat;
import java.util.Locale;

/** How names, strings and enum constants are written. */
final class Spelling {
    static final int VERSION = 1;

    private Spelling() {}

    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    static String quote(String text) {
        return '"' + escape(text, "\"") + '"';
    }

    /** A symbol's name as one word. */
    static String symbol(String name) {
        return escape(name, "\"#; " + IrLine.PUNCTUATION);
    }

    /** Writes a backslash and four hexadecimal digits for each character that would end the word or the line. */
    private static String escape(String text, String special) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == '\\' || special.indexOf(c) >= 0) {
                escaped.append('\\').append(HexFormat.of().toHexDigits(c));
            } else {
                escaped.append(c);
            }
        }
        return escaped.toString();
    }

    /** Throws {@link IllegalArgumentException} for a malformed escape. */
    static String unescape(String escaped) {
        StringBuilder text = new StringBuilder();
        int at = 0;
        while (at < escaped.length()) {
            char c = escaped.charAt(at++);
            if (c != '\\') {
                text.append(c);
            } else if (at + 4 <= escaped.length()) {
                text.append((char) HexFormat.fromHexDigits(escaped, at, at + 4));
                at += 4;
            } else {
                throw new IllegalArgumentException("incomplete escape");
            }
        }
        return text.toString();
    }

    static String location(Location location, String impliedFile) {
        if (!location.isKnown()) {
            return "";
        }
        String file = location.file().equals(impliedFile) ? "" : quote(location.file()) + ":";
        String caller = location.call() instanceof Location.Call call
                ? " in " + quote(call.function()) + location(call.site(), impliedFile)
                : "";
        return " at " + file + location.line() + ":" + location.column() + caller;
    }
}
