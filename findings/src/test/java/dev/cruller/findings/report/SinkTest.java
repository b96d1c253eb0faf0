package dev.cruller.findings.report;

import static dev.cruller.findings.report.Samples.finding;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.findings.Suppressions;
import dev.cruller.findings.coverage.CoverageRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SinkTest {
    private static final Finding RACE = finding(Check.RACES, "k", "a.cl");

    private final Sink sink = new Sink(null);

    @TempDir
    Path folder;

    private Outputs outputs() {
        return new Outputs(folder.resolve("out.sarif"), null, folder.resolve("known"), CoverageRules.NONE, folder);
    }

    private String sarif() throws IOException {
        return Files.readString(folder.resolve("out.sarif"));
    }

    private void assertSuccessful(boolean expected) throws IOException {
        assertTrue(sarif().contains("\"executionSuccessful\": " + expected));
    }

    @Test
    void aThreadThatOutlivesTheEndLeavesTheReportAlone() throws IOException {
        sink.lead(_ -> {});
        sink.add(RACE, outputs(), Sink.Audience.PROGRAM);
        sink.end();
        String written = sarif();
        sink.add(finding(Check.API, "", "host.c"), outputs(), Sink.Audience.PROGRAM);
        assertEquals(written, sarif());
    }

    @Test
    void aProcessThatIsKilledLeavesItsSuppressions() {
        sink.add(RACE, outputs(), Sink.Audience.PROGRAM);
        assertTrue(Suppressions.read(folder.resolve("known")).matches(RACE));
    }

    @Test
    void aRunWithAProblemDoesNotCallItselfSuccessful() throws IOException {
        sink.open(outputs());
        sink.addProblem("refused");
        sink.finish();
        assertSuccessful(false);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void execTellsWhetherItsProcessesEnded(boolean ends) throws IOException {
        Map<String, String> environment = new HashMap<>();
        try (Gathering gathering = new Gathering(outputs(), Set.of(), environment, _ -> {})) {
            Sink process = new Sink(environment.get(Gathering.VARIABLE));
            process.noteWork();
            if (ends) {
                process.end();
            }
            gathering.finish();
        }
        assertSuccessful(ends);
    }
}
