package dev.cruller.conformance.run;

import dev.cruller.conformance.Outcome;
import dev.cruller.conformance.Status;
import dev.cruller.conformance.suite.TestCase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Lets tests of one CTS program share a process, which saves an implementation's start and warm-up. */
final class Batches {
    private Batches() {}

    /** Puts each test in one batch. Only tests of the CTS that {@code mayShare} get company. */
    static List<List<TestCase>> of(List<TestCase> tests, int most, Predicate<TestCase> mayShare) {
        List<List<TestCase>> batches = new ArrayList<>();
        Map<Object, List<TestCase>> latest = new HashMap<>();
        for (TestCase test : tests) {
            Object key = test instanceof TestCase.Cts cts && !cts.choosesItsDevices() && mayShare.test(cts)
                    ? List.of(cts.program(), cts.argumentsFor(List.of()), cts.deviceTypes())
                    : test;
            List<TestCase> batch = latest.get(key);
            if (batch == null || batch.size() == most) {
                batch = new ArrayList<>();
                batches.add(batch);
                latest.put(key, batch);
            }
            batch.add(test);
        }
        return batches;
    }

    /** A crash fails a whole batch, so its tests then run alone, to tell whose it is. If none fails, it is that of them all. */
    static List<Outcome> outcomes(List<TestCase> batch, Function<List<TestCase>, List<Outcome>> inOneProcess) {
        List<Outcome> together = inOneProcess.apply(batch);
        if (batch.size() == 1) {
            return together;
        }
        List<Outcome> alone = IntStream.range(0, batch.size())
                .mapToObj(i -> failed(together.get(i))
                        ? inOneProcess.apply(List.of(batch.get(i))).getFirst()
                        : together.get(i))
                .toList();
        if (together.stream().allMatch(Batches::failed) && alone.stream().anyMatch(Batches::failed)) {
            return alone;
        }
        return IntStream.range(0, batch.size())
                .mapToObj(i -> stricter(together.get(i), alone.get(i), batch.size()))
                .toList();
    }

    private static Outcome stricter(Outcome shared, Outcome alone, int batchSize) {
        String message = "only in a batch of " + batchSize + " tests: " + shared.message();
        return failed(shared) && !failed(alone) ? new Outcome(shared.status(), message, shared.output()) : alone;
    }

    private static boolean failed(Outcome outcome) {
        return outcome.status() != Status.PASS && outcome.status() != Status.SKIP;
    }
}
