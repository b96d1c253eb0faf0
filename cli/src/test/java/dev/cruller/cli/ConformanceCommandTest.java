package dev.cruller.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class ConformanceCommandTest {
    @TempDir
    Path folder;

    private static void expect(int status, String text, String... arguments) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output);
        String[] words =
                Stream.concat(Stream.of("conformance"), Stream.of(arguments)).toArray(String[]::new);
        assertEquals(status, Main.execute(writer, writer, words), output::toString);
        assertTrue(output.toString().contains(text), output::toString);
    }

    private String file(String name) {
        return folder.resolve(name).toString();
    }

    @Test
    void shardsRunMergeAndCompare() throws IOException {
        expect(0, "2 tests on Cruller", "builtin/api/context", "--shard=1/2", "--json", file("1.json"));
        expect(0, "2 tests on Cruller", "builtin/api/context", "--shard=2/2", "--json", file("2.json"), "-j2");
        expect(1, "FAILED: shard 2 is missing", "merge", file("1.json"));
        expect(0, "OK", "merge", file("1.json"), file("2.json"), "--json", file("new/all.json"));
        expect(0, "2 of 4 tests differ", "compare", file("1.json"), file("new/all.json"), "--html", file("c.html"));
        assertTrue(Files.readString(folder.resolve("c.html")).contains("builtin/api/context/errors"));
    }

    @Test
    void findingsAndCoverageComeFromEveryWorker() throws IOException {
        expect(
                0,
                "kernels ran",
                "builtin/api/kernel/launch*",
                "-j2",
                "--check=api",
                "--sarif",
                file("s"),
                "--coverage",
                file("c"));
        assertTrue(Files.readString(folder.resolve("s")).contains("CL_INVALID_WORK_DIMENSION"));
        // Only the other test runs the kernel: two work-items and a task.
        assertTrue(
                Files.readAllLines(folder.resolve("c/lcov.info")).stream().anyMatch(line -> line.matches("DA:\\d+,3")));
    }

    @Test
    void anUnexpectedPassFailsAndIsDraftedAway() throws IOException {
        Path known = Files.writeString(folder.resolve("known.txt"), "cruller-expectations 1\nfail builtin Broken.\n");
        String rerun = "CRULLER_THREADS=1 ./cruller conformance --timeout 300 builtin/api/context/create";
        expect(1, rerun, "builtin/api/context/create", "--threads=1", "--expect=" + known, "--draft=" + known);
        assertEquals("cruller-expectations 1\n", Files.readString(known));
    }

    @ParameterizedTest
    @CsvSource({
        "--shard=3/2, is not a shard",
        "--timeout=0, --timeout must be at least 1",
        "--jobs=0, --jobs must be from 1",
        "--subset=none, there is no subset 'none'",
        "--expect=absent.txt, cannot read absent.txt: no such file",
        "--icd=absent.icd, the ICD absent.icd does not exist",
        "--cts=absent, the CTS folder absent does not exist",
        "--cts-list=quick, need --cts DIR",
        "--json=., is a folder"
    })
    void aBadOptionIsExplained(String option, String message) {
        expect(1, message, option);
    }
}
