package dev.cruller.conformance.report;

import dev.cruller.conformance.NamePattern;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** A line of an expectation file. */
public record Expectation(Kind kind, NamePattern pattern, String reason) {
    /** What is known of the tests. */
    public enum Kind {
        /** They must fail, crash or time out. */
        FAIL,
        /** Any result will do. */
        FLAKY,
        /** They are not run. */
        SKIP;

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }

        static Optional<Kind> of(String label) {
            return Arrays.stream(values())
                    .filter(kind -> kind.label().equalsIgnoreCase(label))
                    .findFirst();
        }
    }
}
