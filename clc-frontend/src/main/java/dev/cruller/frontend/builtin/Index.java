package dev.cruller.frontend.builtin;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Which library file defines a name, so that a lookup reads one file at most. */
final class Index {
    static final Index INSTANCE = new Index(LibraryFile.readLines("index.txt"));

    private final Map<String, LibraryFile> files = new TreeMap<>();
    private final Map<String, LibraryFile> byName = new HashMap<>();
    private final List<Prefix> prefixes = new ArrayList<>();

    private record Prefix(String text, LibraryFile file) {}

    private Index(List<String> lines) {
        for (String line : lines) {
            if (!line.isEmpty() && !line.startsWith("#")) {
                add(line.split(" ", -1));
            }
        }
    }

    private void add(String[] words) {
        LibraryFile file = files.get(words[0]);
        if (file == null) {
            file = new LibraryFile(words[0] + ".cl");
            files.put(words[0], file);
        }
        for (int i = 1; i < words.length; i++) {
            if (words[i].endsWith("*")) {
                prefixes.add(new Prefix(words[i].substring(0, words[i].length() - 1), file));
            } else {
                byName.put(words[i], file);
            }
        }
    }

    /** The file that lists the name, or else the first that lists a prefix of it. */
    @Nullable
    LibraryFile fileOf(String name) {
        LibraryFile file = byName.get(name);
        if (file != null) {
            return file;
        }
        for (Prefix prefix : prefixes) {
            if (name.startsWith(prefix.text())) {
                return prefix.file();
            }
        }
        return null;
    }

    Collection<LibraryFile> files() {
        return files.values();
    }
}
