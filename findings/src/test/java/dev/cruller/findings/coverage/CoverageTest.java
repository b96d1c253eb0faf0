package dev.cruller.findings.coverage;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.findings.source.LocatedSource.Position;
import dev.cruller.findings.source.SourceText;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CoverageTest {
    private static final SourceText TEXT =
            new SourceText("<b>.cl", true, List.of("if (a < b)", "  f(); // LCOV_EXCL_LINE", "else g();"));
    private static final Map<Probes, long[]> TALLIES = Map.of(
            new Probes(
                    List.of(new Position(TEXT, 1, 0), new Position(TEXT, 2, 0), new Position(TEXT, 3, 0)),
                    List.of(new Probes.Branch(new Position(TEXT, 1, 5), 0)),
                    List.of(new Probes.Function("k", new Position(TEXT, 1, 0), 3))),
            new long[] {1200, 2, 4, 6, 8, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1200, 0, 1200});
    private static final SourceText NEVER_BUILT =
            new SourceText("vendor/other.cl", true, """
            #define BLOCK { \\
                int inMacro; }
            struct point { int x; };
            constant int table[] = { 1, 2 };
            kernel void other(global int *a)
            {
                /* a comment {
                   over lines */
                if (a[0]) {
                    printf("}");   // }
                } else {
                    a[1] = '{';
                }
            }
            """.lines().toList());

    private static Coverage coverage(List<String> excluded, double lines, double branches) {
        return new Coverage(
                TALLIES,
                List.of(TEXT, NEVER_BUILT),
                new CoverageRules(excluded, new CoverageRules.Minimum(lines, branches)));
    }

    @Test
    void theTracefileAndThePageHoldTheCounts() {
        Coverage coverage = coverage(List.of("vendor"), 0, 0);
        assertEquals(
                "TN: SF:<b>.cl FN:1,k FNDA:1200,k FNF:1 FNH:1 BRDA:1,0,0,1200 BRDA:1,0,1,0 BRF:2 BRH:1 DA:1,1200 DA:3,0"
                        + " LF:2 LH:1 end_of_record ",
                Lcov.of(coverage.files().getFirst(), "<b>.cl").replace('\n', ' '));
        String page = CoveragePage.of(coverage);
        assertFalse(page.contains("<b>"), page);
        String cells = page.replaceAll("(<[^>]*>|\n)+", "|");
        assertTrue(cells.contains("|1|1,200|1,200 / 0|2|4|6|8|10|if (a &lt; b)|"), page);
        assertTrue(cells.contains("|Total|1 of 2 (50%)|1 of 2 (50%)|"), page);
    }

    @Test
    void aFileThatWasNeverBuiltCountsWithTheLinesOfItsFunctions() {
        FileCoverage other = coverage(List.of(), 0, 0).files().getLast();
        assertEquals(List.of(9, 10, 12), List.copyOf(other.lines().keySet()));
    }

    @Test
    void theMinimumIsHeldAgainstWhatIsNotExcluded() {
        assertEquals(List.of(), coverage(List.of("*other.cl"), 50, 50).shortfalls());
        assertEquals(
                List.of(
                        "kernels ran 1 of 5 lines, which is less than the coverage-minimum of 50%",
                        "kernels took 1 of 2 branches, which is less than the coverage-minimum of 50.5%"),
                coverage(List.of("vend"), 50, 50.5).shortfalls());
    }
}
