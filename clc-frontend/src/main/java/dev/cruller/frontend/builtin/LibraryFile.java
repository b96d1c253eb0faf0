package dev.cruller.frontend.builtin;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** A source file of the library. It is read when a name in it is first looked up. */
final class LibraryFile {
    private final String name;
    private final List<Pattern> patterns = new ArrayList<>();
    private final List<String> prelude = new ArrayList<>();
    private final Map<String, List<String>> lists = new HashMap<>();
    private final Map<String, List<BuiltIn>> overloadsByName = new HashMap<>();

    LibraryFile(String name) {
        this.name = name;
    }

    static List<String> readLines(String resource) {
        try (InputStream in = LibraryFile.class.getResourceAsStream(resource)) {
            if (in == null) {
                throw new IllegalStateException("the built-in library lacks " + resource);
            }
            return List.of(new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .replace("\r", "")
                    .split("\n", -1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String name() {
        return name;
    }

    /** The rows of each {@code @list}, by its name. */
    synchronized Map<String, List<String>> lists() {
        return lists;
    }

    synchronized List<BuiltIn> overloads(String function) {
        List<BuiltIn> known = overloadsByName.get(function);
        if (known != null) {
            return known;
        }
        List<BuiltIn> found = new ArrayList<>();
        for (Pattern pattern : patterns()) {
            pattern.addOverloads(function, found);
        }
        List<BuiltIn> overloads = List.copyOf(found);
        // Users' names that merely look built in must not pile up.
        if (!overloads.isEmpty()) {
            overloadsByName.put(function, overloads);
        }
        return overloads;
    }

    /** Every name that the file defines, helpers too. */
    synchronized List<String> names() {
        TreeSet<String> names = new TreeSet<>();
        for (Pattern pattern : patterns()) {
            names.addAll(pattern.names());
        }
        return List.copyOf(names);
    }

    /** The prelude, padded so that what follows it is on a given line. */
    synchronized String preludeUpTo(int line) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < line - 1; i++) {
            text.append(i < prelude.size() ? prelude.get(i) : "").append('\n');
        }
        return text.toString();
    }

    synchronized List<Pattern> patterns() {
        if (patterns.isEmpty()) {
            split(readLines(name));
        }
        return patterns;
    }

    private void split(List<String> lines) {
        List<String> annotations = new ArrayList<>();
        int next = 0;
        while (next < lines.size()) {
            String line = lines.get(next++);
            if (line.startsWith("@list ")) {
                List<String> words = ForAnnotation.split(line, ' ');
                List<String> rows = new ArrayList<>(lists.getOrDefault(words.get(1), List.of()));
                rows.addAll(words.subList(2, words.size()));
                lists.put(words.get(1), rows);
            } else if (line.startsWith("@")) {
                annotations.add(line);
            } else if (isSignature(line)) {
                int first = next - 1;
                if (line.endsWith("{")) {
                    next += lines.subList(next, lines.size()).indexOf("}") + 1;
                }
                patterns.add(new Pattern(this, first + 1, annotations, String.join("\n", lines.subList(first, next))));
                annotations = new ArrayList<>();
            } else if (patterns.isEmpty() && annotations.isEmpty()) {
                prelude.add(line.startsWith("//") ? "" : line);
            }
        }
    }

    private static boolean isSignature(String line) {
        if (line.isEmpty() || !Character.isJavaIdentifierStart(line.charAt(0)) || line.startsWith("typedef")) {
            return false;
        }
        return line.contains(") {") || line.contains(") = ");
    }
}
