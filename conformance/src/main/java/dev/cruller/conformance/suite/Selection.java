package dev.cruller.conformance.suite;

import dev.cruller.conformance.NamePattern;
import java.util.List;

/** The tests that match any of {@code included} and none of {@code excluded}. */
public record Selection(List<NamePattern> included, List<NamePattern> excluded) {
    public boolean contains(String name) {
        return included.stream().anyMatch(pattern -> pattern.matches(name))
                && excluded.stream().noneMatch(pattern -> pattern.matches(name));
    }

    public boolean reaches(String folder) {
        return included.stream().anyMatch(pattern -> pattern.mayMatchIn(folder))
                && excluded.stream().noneMatch(pattern -> pattern.matches(folder));
    }

    /** Whether a pattern asks for {@code source} by its name, and not just through a wildcard. */
    boolean names(String source) {
        return included.stream().anyMatch(pattern -> (pattern.text() + "/").startsWith(source + "/"));
    }
}
