package dev.cruller.findings.report;

import static dev.cruller.findings.report.Samples.finding;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.findings.Check;
import dev.cruller.findings.source.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Several processes and one SARIF file. Each {@link SharedReport} stands for a process. */
class SharedReportTest {
    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("out.sarif");
    }

    private SharedReport start(String run, String... kernels) {
        SharedReport report =
                new SharedReport(file(), new SarifReport(file(), Repository.at(folder)), new RunIdentity(run, false));
        for (String kernel : kernels) {
            report.add(finding(Check.RACES, kernel, "a.cl"));
        }
        return report;
    }

    /** Makes the journals look like those of processes that are gone. */
    private void endProcesses() throws IOException {
        try (Stream<Path> parts = Files.list(folder.resolve(".out.sarif.parts"))) {
            for (Path part : parts.toList()) {
                Files.move(
                        part, part.resolveSibling(part.getFileName().toString().replaceFirst("_\\d+", "_1")));
            }
        }
    }

    private List<String> kernels() throws IOException {
        return Pattern.compile("\"kernel\": \"(\\w+)\"")
                .matcher(Files.readString(file()))
                .results()
                .map(match -> match.group(1))
                .sorted()
                .toList();
    }

    @Test
    void processesInTurnAddUpAndANewRunStartsAfresh() throws IOException {
        start("one", "a").finish();
        endProcesses();
        start("one", "b").finish();
        endProcesses();
        start("one").finish();
        assertEquals(List.of("a", "b"), kernels());
        endProcesses();
        start("two").finish();
        assertEquals(List.of(), kernels());
    }

    @Test
    void processesSideBySideAddUpWhoeverStartedThem() throws IOException {
        SharedReport first = start("one", "a");
        SharedReport second = start("two", "b");
        second.finish();
        first.finish();
        assertEquals(List.of("a", "b"), kernels());
    }

    @Test
    void aCrashLeavesNoCleanReport() throws IOException {
        start("one").finish();
        endProcesses();
        SharedReport crashing = start("two");
        assertFalse(Files.exists(file()));
        crashing.add(finding(Check.RACES, "a", "a.cl"));
        assertEquals(List.of("a"), kernels());
        endProcesses();
        start("two").finish();
        assertEquals(List.of("a"), kernels());
        assertTrue(Files.readString(file()).contains("\"executionSuccessful\": false"));
    }

    @Test
    void aProcessThatIsKilledLeavesAllItsErrors() throws IOException {
        start("one", "a", "b", "c");
        assertEquals(List.of("a", "b", "c"), kernels());
    }

    @Test
    void aProcessKeepsWhatItsChildrenFoundBeforeIt() throws IOException {
        start(RunIdentity.idOf(ProcessHandle.current()), "child");
        endProcesses();
        start("script", "parent").finish();
        assertEquals(List.of("child", "parent"), kernels());
    }
}
