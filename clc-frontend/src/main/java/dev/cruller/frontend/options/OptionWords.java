package dev.cruller.frontend.options;

import java.util.ArrayList;
import java.util.List;

/** Splits an option string at white space outside quotes. */
final class OptionWords {
    private OptionWords() {}

    /**
     * Double quotes group and are removed, and {@code \"} is a quote that stays. Other backslashes stay, for Windows
     * paths, unless a space follows. Single quotes group a whole word or value, bar a character constant.
     */
    static List<String> split(String options) throws InvalidOptionsException {
        List<String> words = new ArrayList<>();
        int at = 0;
        while (at < options.length()) {
            if (isSeparator(options.charAt(at))) {
                at++;
            } else {
                StringBuilder word = new StringBuilder();
                at = readWord(options, at, word);
                words.add(word.toString());
            }
        }
        return words;
    }

    private static int readWord(String options, int start, StringBuilder word) throws InvalidOptionsException {
        boolean quoted = false;
        int at = start;
        while (at < options.length() && (quoted || !isSeparator(options.charAt(at)))) {
            char c = options.charAt(at++);
            char next = at < options.length() ? options.charAt(at) : '\0';
            int closing = c == '\'' && !quoted ? options.indexOf('\'', at) : -1;
            if (c == '\\' && ((next == '"' && !(quoted && endsPath(options, at))) || (next == ' ' && !quoted))) {
                word.append(next);
                at++;
            } else if (c == '"') {
                quoted = !quoted;
            } else if (closing >= 0 && startsValue(word) && !isCharacter(word, options.substring(at, closing))) {
                word.append(options, at, closing);
                at = closing + 1;
            } else if (closing == at + 1) {
                word.append(options, at - 1, closing + 1);
                at = closing + 1;
            } else {
                word.append(c);
            }
        }
        if (quoted) {
            throw new InvalidOptionsException("missing closing quote in option '" + options.substring(start) + "'");
        }
        return at;
    }

    private static boolean startsValue(StringBuilder word) {
        return word.isEmpty()
                || (word.length() == 2 && word.charAt(0) == '-')
                || word.indexOf("=") == word.length() - 1;
    }

    /** Whether the text in single quotes makes a macro's value a character constant. */
    private static boolean isCharacter(StringBuilder word, String quoted) {
        return word.indexOf("=") >= 0 && (quoted.length() == 1 || quoted.startsWith("\\"));
    }

    /** Whether a quote after a backslash closes a path such as {@code "C:\inc\"}. */
    private static boolean endsPath(String options, int quote) {
        boolean endsWord = quote + 1 == options.length() || isSeparator(options.charAt(quote + 1));
        int opening = options.lastIndexOf('"', quote - 1);
        int before = opening;
        while (before > 0 && isSeparator(options.charAt(before - 1))) {
            before--;
        }
        return endsWord && options.startsWith("-I", before - 2);
    }

    private static boolean isSeparator(char c) {
        return c <= ' ';
    }
}
