package dev.cruller.cli.data;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells raw numbers from files that would give nonsense if they were taken as such.
 *
 * <p>Being printable does not make text: the float 0.7 is the bytes {@code 333?}. Text also has a row of numbers, or
 * more variety than numbers have when all their bytes are printable by chance.
 */
final class RawContent {
    private static final int BYTES_SAMPLED = 4096;
    private static final int PAIRS_IN_PROSE = 16;
    private static final int PAIRS_IN_A_LINE = 2;
    private static final int CHARACTERS_PER_ODD_ONE = 16;

    private static final Map<String, Pattern> SIGNATURES = Map.of(
            "a ZIP or .npz archive", Pattern.compile("PK\\x03\\x04"),
            "gzip data", Pattern.compile("\\x1f\\x8b\\x08"),
            "a WebP picture", Pattern.compile("(?s)RIFF....WEBP"),
            "a PNG picture under another name", Pattern.compile("\\x89PNG\\r\\n"));

    /**
     * Last lines of digits and punctuation; the last byte of a float is seldom one of those. A whole file of digits
     * alone may be a run of equal 16-bit numbers.
     */
    private static final Pattern ROW_OF_NUMBERS =
            Pattern.compile("(?ms)(?!\\A\\d+\\z)^(?=.*\\d)(?:[-+\\d.,;\\s\"\\[\\]()]|(?<=\\d)[eE](?=[-+\\d]))++\\z");

    private static final Pattern JSON_OBJECT = Pattern.compile("\\{\\s*\".*\"\\s*:");

    private static final Pattern CONTROL_CHARACTER = Pattern.compile("[\\p{Cntrl}&&[^\\t\\r\\n]]");

    private RawContent() {}

    /** What the bytes are instead, such as "text"; null if they may be raw numbers. */
    static @Nullable String otherFormat(MemorySegment content) {
        byte[] start =
                content.asSlice(0, Math.min(content.byteSize(), BYTES_SAMPLED)).toArray(ValueLayout.JAVA_BYTE);
        String bytes = new String(start, StandardCharsets.ISO_8859_1);
        for (Map.Entry<String, Pattern> signature : SIGNATURES.entrySet()) {
            if (signature.getValue().matcher(bytes).lookingAt()) {
                return signature.getKey();
            }
        }
        // Any bytes are UTF-16, so only its ASCII counts as a sign of text.
        String text = bytes.startsWith("\377\376") || bytes.startsWith("\376\377")
                ? new String(start, StandardCharsets.UTF_16).replaceAll("\\P{ASCII}", "\uFFFD")
                : new String(start, StandardCharsets.UTF_8).replace("\uFEFF", "");
        boolean isText = isPrintable(text)
                && (ROW_OF_NUMBERS.matcher(text).find()
                        || JSON_OBJECT.matcher(text).lookingAt()
                        || isVaried(text));
        return isText ? "text" : null;
    }

    /** A few bytes may be no UTF-8, as the units in a heading from Windows are. */
    private static boolean isPrintable(String text) {
        long odd = text.chars().filter(character -> character == '\uFFFD').count();
        return odd <= text.length() / CHARACTERS_PER_ODD_ONE
                && !CONTROL_CHARACTER.matcher(text).find();
    }

    private static boolean isVaried(String text) {
        long pairs = IntStream.range(0, text.length() / 2)
                .mapToObj(i -> text.substring(2 * i, 2 * i + 2))
                .distinct()
                .count();
        return pairs >= (text.endsWith("\n") ? PAIRS_IN_A_LINE : PAIRS_IN_PROSE);
    }
}
