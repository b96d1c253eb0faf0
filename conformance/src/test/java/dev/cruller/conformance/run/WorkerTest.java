package dev.cruller.conformance.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.Outcome;
import dev.cruller.conformance.Status;
import dev.cruller.conformance.report.Expectations;
import dev.cruller.conformance.report.Result;
import dev.cruller.conformance.suite.TestCase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class WorkerTest {
    private static final Implementation CRULLER =
            new Implementation(null, System.getenv(), System::getenv, "crul", "0");
    private static final Duration AMPLE = Duration.ofMinutes(2);

    private static TestCase.BuiltIn buffer(String name) {
        return new TestCase.BuiltIn("builtin/api/buffer/" + name, "");
    }

    @Test
    void aCrashCostsOneTest() {
        Expectations none = Expectations.NONE;
        List<TestCase> tests = List.of(
                buffer("copy"), buffer("create"), new TestCase.BuiltIn("builtin/api/buffer/map", "never printed"));
        try (Runner runner = new Runner(CRULLER, AMPLE, () -> new Worker(CRULLER, FaultyWorkerMain.class))) {
            List<Result> heard = new ArrayList<>();
            List<Result> results = runner.run(tests, 1, 1, none, name -> "again " + name, heard::add);
            assertEquals(
                    List.of(Status.CRASH, Status.PASS, Status.FAIL),
                    results.stream().map(result -> result.outcome().status()).toList());
            assertEquals("last words", results.getFirst().outcome().output().strip());
            assertEquals("again builtin/api/buffer/copy", results.getFirst().rerun());
            assertEquals(results, heard);
        }
    }

    @Test
    void aHangCostsOneTest() {
        try (Worker worker = new Worker(CRULLER, FaultyWorkerMain.class)) {
            assertEquals(
                    Status.TIMEOUT,
                    worker.run(buffer("migrate"), Duration.ofMillis(200)).status());
            assertEquals(Outcome.PASS, worker.run(buffer("create"), AMPLE));
        }
    }

    @ParameterizedTest
    @DisabledOnOs({OS.WINDOWS, OS.MAC})
    @CsvSource({
        "libabsent.so, 0, cannot load the OpenCL library libabsent.so",
        "libm.so.6, 0, libm.so.6 has no function clGetPlatformIDs",
        ", 3, there is no platform '3'; choose from 0 (Cruller"
    })
    void whatIsMissingIsNamed(String library, String platform, String message) {
        Implementation target = new Implementation(library, System.getenv(), System::getenv, platform, "0");
        String actual = assertThrows(ConformanceException.class, () -> new Runner(target, AMPLE))
                .getMessage();
        assertTrue(actual.startsWith(message), actual);
    }
}
