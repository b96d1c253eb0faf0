package dev.cruller.conformance.builtin;

import java.util.List;

/** Every check of the built-in suite. */
public final class Catalog {
    private Catalog() {}

    public static List<Check> checks() {
        return List.of();
    }
}
