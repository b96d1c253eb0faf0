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
        List<Outcome> alone = new ArrayList<>();
        List<Outcome> stricter = new ArrayList<>();
        for (int i = 0; i < batch.size(); i++) {
            Outcome shared = together.get(i);
            Outcome own =
                    failed(shared) ? inOneProcess.apply(List.of(batch.get(i))).getFirst() : shared;
            String message = "only in a batch of " + batch.size() + " tests: " + shared.message();
            alone.add(own);
            stricter.add(failed(shared) && !failed(own) ? new Outcome(shared.status(), message, shared.output()) : own);
        }
        return together.stream().allMatch(Batches::failed) && alone.stream().anyMatch(Batches::failed)
                ? alone
                : stricter;
    }

    private static boolean failed(Outcome outcome) {
        return outcome.status() != Status.PASS && outcome.status() != Status.SKIP;
    }
}
