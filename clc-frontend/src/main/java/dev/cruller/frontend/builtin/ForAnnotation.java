package dev.cruller.frontend.builtin;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A {@code @for} annotation: variables, and the rows of values that they take together. */
record ForAnnotation(List<String> variables, List<List<String>> rows) {
    /** Reads the words after {@code @for}. The lists are those that its file names with {@code @list}. */
    static ForAnnotation parse(List<String> words, Map<String, List<String>> lists) {
        List<List<String>> rows = new ArrayList<>();
        addRows(words.subList(2, words.size()), lists, rows);
        return new ForAnnotation(split(words.getFirst(), ','), rows);
    }

    private static void addRows(List<String> words, Map<String, List<String>> lists, List<List<String>> rows) {
        for (String word : words) {
            List<String> list = lists.getOrDefault(word, standardList(word));
            if (!list.isEmpty()) {
                addRows(list, lists, rows);
                continue;
            }
            List<String> row = new ArrayList<>();
            for (String value : split(word, ',')) {
                row.add(value.equals("_") ? "" : value.replace("\"", ""));
            }
            rows.add(row);
        }
    }

    private static List<String> standardList(String word) {
        return switch (word) {
            case "signeds" -> List.of("char", "short", "int", "long");
            case "unsigneds" -> List.of("uchar", "ushort", "uint", "ulong");
            case "integers" -> List.of("char", "uchar", "short", "ushort", "int", "uint", "long", "ulong");
            case "floats" -> List.of("float", "double", "half");
            case "numbers" -> List.of("integers", "floats");
            case "widths" -> List.of("2", "3", "4", "8", "16");
            case "writable" -> List.of("global", "local", "private", "generic");
            case "readable" -> List.of("writable", "constant");
            default -> List.of();
        };
    }

    /** The parts between those separators that are not in double quotes. */
    static List<String> split(String text, char separator) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (int end = text.indexOf(separator); end >= 0; end = text.indexOf(separator, end + 1)) {
            if (!hasOpenQuote(text, start, end)) {
                parts.add(text.substring(start, end));
                start = end + 1;
            }
        }
        parts.add(text.substring(start));
        return parts;
    }

    private static boolean hasOpenQuote(String text, int start, int end) {
        boolean isOpen = false;
        for (int at = text.indexOf('"', start, end); at >= 0; at = text.indexOf('"', at + 1, end)) {
            isOpen = !isOpen;
        }
        return isOpen;
    }

    Bindings bind(Bindings outer, List<String> row) {
        if (row.size() != variables.size()) {
            throw new IllegalStateException("the built-in library binds " + variables + " to " + row);
        }
        Bindings bindings = outer;
        for (int i = 0; i < row.size(); i++) {
            bindings = bindings.with(variables.get(i), row.get(i));
        }
        return bindings;
    }
}
