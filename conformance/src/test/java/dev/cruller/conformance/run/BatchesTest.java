package dev.cruller.conformance.run;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cruller.conformance.Outcome;
import dev.cruller.conformance.opencl.Cl;
import dev.cruller.conformance.suite.TestCase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class BatchesTest {
    private static final Outcome FAIL = Outcome.fail("wrong", "output");
    private static final Outcome IN_COMPANY = Outcome.fail("only in a batch of 2 tests: wrong", "output");
    private static final List<TestCase> BATCH = List.of(cts("a", "basic", "-w"), cts("b", "basic", "-w"));

    private final List<String> processes = new ArrayList<>();

    private static TestCase cts(String test, String program, String option) {
        return new TestCase.Cts(test, Path.of(program), List.of(option, test), test, Cl.DEVICE_TYPE_ALL);
    }

    private static String names(List<TestCase> batch) {
        return batch.stream().map(TestCase::name).collect(Collectors.joining());
    }

    private List<Outcome> outcomes(Predicate<String> fails) {
        return Batches.outcomes(BATCH, tests -> {
            processes.add(names(tests));
            return Collections.nCopies(tests.size(), fails.test(names(tests)) ? FAIL : Outcome.PASS);
        });
    }

    @Test
    void onlyTestsWithTheSameProgramAndOptionsShare() {
        List<TestCase> tests = List.of(
                cts("a", "basic", "-w"),
                cts("b", "basic", "-m"),
                cts("c", "half", "-w"),
                cts("d", "basic", "-w"),
                cts("e", "basic", "-w"),
                cts("f", "basic", "-w"),
                cts("g", "basic", "-w"),
                new TestCase.Piglit("h", List.of("program")),
                new TestCase.Piglit("i", List.of("program")));
        assertEquals(
                List.of("aef", "b", "c", "d", "g", "h", "i"),
                Batches.of(tests, 3, test -> !test.name().equals("d")).stream()
                        .map(BatchesTest::names)
                        .toList());
    }

    @Test
    void aBatchThatPassesRunsOnce() {
        assertEquals(List.of(Outcome.PASS, Outcome.PASS), outcomes(_ -> false));
        assertEquals(List.of("ab"), processes);
    }

    @Test
    void aFailureGoesToTheTestThatFailsAlone() {
        assertEquals(List.of(Outcome.PASS, FAIL), outcomes(names -> names.contains("b")));
        assertEquals(List.of("ab", "a", "b"), processes);
    }

    @Test
    void onlyTheTestThatFailedRunsAgain() {
        List<Outcome> outcomes = Batches.outcomes(BATCH, tests -> {
            processes.add(names(tests));
            return tests.size() == 1 ? List.of(Outcome.PASS) : List.of(Outcome.PASS, FAIL);
        });
        assertEquals(List.of(Outcome.PASS, IN_COMPANY), outcomes);
        assertEquals(List.of("ab", "b"), processes);
    }

    @Test
    void aFailureThatNeedsCompanyStands() {
        assertEquals(List.of(IN_COMPANY, IN_COMPANY), outcomes("ab"::equals));
    }
}
