package dev.cruller.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Reads a fuzzer's bytes as edits to the words of a sample. Changed bytes seldom get past a lexer; a word that is
 * replaced by another of its kind reaches the later stages.
 */
final class Edits {
    /** The first byte of an input that holds edits. */
    static final byte MARK = 0;

    static final int EDIT_BYTES = 5;

    private static final int MOST_EDITS = 12;
    private static final Pattern WORD = Pattern.compile("(?s)(?:\\w+|[-+*/%<>=!&|^]+|.)\\s*");
    private static final List<String> EXTRAS =
            List.of(("0 1 3 31 64 255 65536 2147483647 2147483648 4294967295 9223372036854775807 18446744073709551615 "
                            + "bool half void char ulong double float3 uchar16 long2 size_t volatile const static local constant "
                            + "global private return break continue sizeof - + * / % << >> && || ! == < = += <<= ++ & ^")
                    .split(" ", -1));

    private Edits() {}

    /** Gives an input without the mark as it is. */
    static byte[] apply(byte[] input, List<byte[]> samples) {
        if (input.length < 2 || input[0] != MARK) {
            return input;
        }
        ByteBuffer edits = ByteBuffer.wrap(input, 1, Math.min(input.length - 1, 1 + MOST_EDITS * EDIT_BYTES));
        String sample = new String(samples.get(Byte.toUnsignedInt(edits.get()) % samples.size()), ISO_8859_1);
        List<String> original =
                WORD.matcher(sample).results().map(MatchResult::group).toList();
        List<String> words = new ArrayList<>(original);
        while (edits.remaining() >= EDIT_BYTES) {
            int action = edits.get() & 15;
            int at = edits.getChar() % words.size();
            int from = edits.getChar();
            String word = original.get(at);
            words.set(
                    at,
                    switch (action) {
                        case 0 -> "";
                        case 1 -> original.get(from % words.size());
                        case 2 -> original.get(from % words.size()) + word;
                        case 3 -> EXTRAS.get(from % EXTRAS.size()) + " " + word;
                        case 4, 5, 6, 7, 8 -> alike(word, EXTRAS, from);
                        // A name from nearby is more likely to be in scope.
                        default -> alike(word, original, at + from % 128 - 64);
                    });
        }
        return String.join("", words).getBytes(ISO_8859_1);
    }

    private static String alike(String word, List<String> choices, int start) {
        for (int i = 0; i < choices.size(); i++) {
            String choice = choices.get(Math.floorMod(start + i, choices.size()));
            if (Character.getType(choice.charAt(0)) == Character.getType(word.charAt(0))) {
                return choice.strip() + word.substring(word.stripTrailing().length());
            }
        }
        return word;
    }
}
