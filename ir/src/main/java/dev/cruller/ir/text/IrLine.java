package dev.cruller.ir.text;

import dev.cruller.ir.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** The words of one line of IR text, read from left to right. */
final class IrLine {
    static final String PUNCTUATION = "()[]{},:=";

    private final int number;
    private final List<String> words = new ArrayList<>();
    private int next;

    IrLine(int number, String text) {
        this.number = number;
        int at = 0;
        while (at < text.length() && text.charAt(at) != ';') {
            int end = endOfWord(text, at);
            if (text.charAt(at) > ' ') {
                words.add(text.substring(at, end));
            }
            at = end;
        }
    }

    private int endOfWord(String text, int start) {
        int end = start;
        if (text.charAt(start) == '"') {
            end = text.indexOf('"', start + 1) + 1;
            if (end == 0) {
                throw error("missing closing quote");
            }
            return end;
        }
        while (end < text.length() && text.charAt(end) > ' ' && (PUNCTUATION + ";").indexOf(text.charAt(end)) < 0) {
            end++;
        }
        return Math.max(end, start + 1);
    }

    boolean atEnd() {
        return next == words.size();
    }

    void end() {
        if (!atEnd()) {
            throw error("unexpected '" + peek() + "'");
        }
    }

    /** The next word, or an empty one. */
    String peek() {
        return atEnd() ? "" : words.get(next);
    }

    boolean endsWith(String word) {
        return words.getLast().equals(word);
    }

    String word() {
        if (atEnd()) {
            throw error("the line ends too early");
        }
        return words.get(next++);
    }

    boolean accept(String word) {
        boolean matches = peek().equals(word);
        next += matches ? 1 : 0;
        return matches;
    }

    IrLine expect(String word) {
        if (!accept(word)) {
            throw error("expected '" + word + "' but found '" + peek() + "'");
        }
        return this;
    }

    String string() {
        String word = word();
        if (!word.startsWith("\"")) {
            throw error("expected a string but found '" + word + "'");
        }
        return unescape(word.substring(1, word.length() - 1));
    }

    /** The name that a word such as {@code @f#2} gives to its symbol. */
    String symbolName(String word, String sigil) {
        if (!word.startsWith(sigil)) {
            throw error("expected a name that starts with '" + sigil + "' but found '" + word + "'");
        }
        return unescape(word.substring(1, word.contains("#") ? word.indexOf('#') : word.length()));
    }

    private String unescape(String text) {
        try {
            return Spelling.unescape(text);
        } catch (IllegalArgumentException e) {
            throw error("malformed escape in '" + text + "'");
        }
    }

    long number() {
        String word = word();
        try {
            return word.startsWith("0x") ? Long.parseUnsignedLong(word.substring(2), 16) : Long.parseLong(word);
        } catch (NumberFormatException e) {
            throw error("expected an integer but found '" + word + "'");
        }
    }

    int count() {
        long count = number();
        if (count < 0 || count > Integer.MAX_VALUE) {
            throw error(count + " is out of range");
        }
        return (int) count;
    }

    <E extends Enum<E>> E constant(Class<E> type) {
        String word = word();
        try {
            return Enum.valueOf(type, word.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw error("unknown " + type.getSimpleName().toLowerCase(Locale.ROOT) + " '" + word + "'");
        }
    }

    <T> T lookUp(Map<String, T> symbols) {
        return lookUp(word(), symbols);
    }

    <T> T lookUp(String name, Map<String, T> symbols) {
        T symbol = symbols.get(name);
        if (symbol == null) {
            throw error("'" + name + "' is not defined");
        }
        return symbol;
    }

    <T> void define(String name, T symbol, Map<String, T> symbols) {
        if (symbols.putIfAbsent(name, symbol) != null) {
            throw error("'" + name + "' is defined twice");
        }
    }

    /** Elements in parentheses. */
    <T> List<T> list(Supplier<T> element) {
        expect("(");
        List<T> elements = peek().equals(")") ? List.of() : separated(element);
        expect(")");
        return elements;
    }

    <T> List<T> separated(Supplier<T> element) {
        List<T> elements = new ArrayList<>();
        do {
            elements.add(element.get());
        } while (accept(","));
        return elements;
    }

    Location location(String impliedFile) {
        List<Location> places = new ArrayList<>(List.of(place(impliedFile)));
        List<String> functions = new ArrayList<>();
        while (accept("in")) {
            functions.add(string());
            places.add(place(impliedFile));
        }
        Location location = places.removeLast();
        while (!places.isEmpty()) {
            location = places.removeLast().inlinedAt(new Location.Call(functions.removeLast(), location));
        }
        return location;
    }

    private Location place(String impliedFile) {
        if (!accept("at")) {
            return Location.NONE;
        }
        String file = impliedFile;
        if (peek().startsWith("\"")) {
            file = string();
            expect(":");
        }
        return new Location(file, count(), expect(":").count());
    }

    InvalidIrException error(String message) {
        return new InvalidIrException("line " + number + ": " + message);
    }
}
