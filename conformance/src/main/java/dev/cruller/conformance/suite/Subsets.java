package dev.cruller.conformance.suite;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.NamePattern;
import dev.cruller.conformance.TextFiles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The named subsets. */
public final class Subsets {
    private Subsets() {}

    public static List<NamePattern> patterns(String name) {
        Map<String, List<NamePattern>> subsets = new LinkedHashMap<>();
        for (String line :
                TextFiles.resource(Subsets.class, "subsets.txt").lines().toList()) {
            List<String> words = List.of(line.split("\\s+", -1));
            if (!line.startsWith("#")) {
                words.stream()
                        .skip(1)
                        .map(NamePattern::new)
                        .forEach(subsets.computeIfAbsent(words.getFirst(), _ -> new ArrayList<>())::add);
            }
        }
        List<NamePattern> patterns = subsets.get(name);
        if (patterns == null) {
            throw new ConformanceException(
                    "there is no subset '" + name + "'; choose from " + String.join(", ", subsets.keySet()));
        }
        return patterns;
    }
}
