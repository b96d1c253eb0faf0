package dev.cruller.report;

import java.util.List;

/** Findings for tests. */
final class Samples {
    private Samples() {}

    static Finding finding(Check check, String kernel, String file) {
        return finding(check, kernel, new Place(file, 3, 5, "    a[0] = i;"));
    }

    static Finding finding(Check check, String kernel, Place place) {
        return new Finding(check, !check.onlyWarns(), kernel, place, List.of(1L, 2L, 3L), "a", "writes", List.of(), 1);
    }
}
