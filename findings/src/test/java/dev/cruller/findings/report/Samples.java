package dev.cruller.findings.report;

import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.findings.Place;
import java.util.List;

/** Findings for tests. */
public final class Samples {
    private Samples() {}

    public static Finding finding(Check check, String kernel, String file) {
        return finding(check, kernel, new Place(file, 3, 5, "    a[0] = i;"));
    }

    public static Finding finding(Check check, String kernel, Place place) {
        return new Finding(
                check, !check.onlyWarns(), kernel, place, List.of(1L, 2L, 3L), "a", "writes", List.of(), "", 1);
    }
}
