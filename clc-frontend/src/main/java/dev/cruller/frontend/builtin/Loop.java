package dev.cruller.frontend.builtin;

import java.util.ArrayList;
import java.util.List;

/** A {@code @for} annotation: variables, and the rows of values that they take together. */
record Loop(List<String> variables, List<String> rows) {
    /** Reads the words after {@code @for}. */
    static Loop parse(List<String> words) {
        List<String> rows = new ArrayList<>();
        for (String word : words.subList(2, words.size())) {
            rows.addAll(List.of(expand(word).split(" ", -1)));
        }
        return new Loop(List.of(words.getFirst().split(",", -1)), rows);
    }

    private static String expand(String word) {
        return switch (word) {
            case "signeds" -> "char short int long";
            case "unsigneds" -> "uchar ushort uint ulong";
            case "integers" -> "char uchar short ushort int uint long ulong";
            case "floats" -> "float double half";
            case "numbers" -> expand("integers") + " " + expand("floats");
            case "widths" -> "2 3 4 8 16";
            case "writable" -> "global local private generic";
            case "readable" -> expand("writable") + " constant";
            default -> word;
        };
    }

    Bindings bind(Bindings outer, String row) {
        String[] values = row.split(",", -1);
        if (values.length != variables.size()) {
            throw new IllegalStateException("the built-in library binds " + variables + " to " + row);
        }
        Bindings bindings = outer;
        for (int i = 0; i < values.length; i++) {
            bindings = bindings.with(variables.get(i), values[i].equals("_") ? "" : values[i]);
        }
        return bindings;
    }
}
