package dev.cruller.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code run} with checks and coverage. */
class CheckedRunTest extends CommandFixture {
    @Test
    void aFindingFailsTheRun() {
        String racy = "kernel void k(global int *a) { *a = get_global_id(0); }";
        assertEquals(1, run(racy, "-g", "2", "a=0", "--check", "races").status());
        run(racy, "-g", "2", "a=0", "--check", "all,-races").output();
    }

    @Test
    void coverageIncludesWhatNeverRan() throws IOException {
        String source = """
                kernel void k(global int *a) {
                    int i = get_global_id(0);
                    if (i < 6 && i % 3 == 0)
                        a[i] = 1;
                    if (i > 9)
                        a[i] = 2;
                }
                kernel void unused(global int *a) { *a = 3; }
                """;
        Path coverage = folder.resolve("coverage");
        run(source, "-k", "k", "-g", "10", "a=zeros", "--root", folder.toString(), "--coverage", coverage.toString())
                .output();
        List<String> lcov = Files.readAllLines(coverage.resolve("lcov.info"));
        assertTrue(lcov.containsAll(List.of("SF:k.cl", "DA:2,10", "DA:4,2", "DA:6,0", "DA:8,0")), lcov::toString);
        assertEquals(
                List.of(
                        "BRDA:3,0,0,6",
                        "BRDA:3,0,1,4",
                        "BRDA:3,1,0,2",
                        "BRDA:3,1,1,4",
                        "BRDA:5,0,0,0",
                        "BRDA:5,0,1,10"),
                lcov.stream().filter(line -> line.startsWith("BRDA")).toList());
    }
}
