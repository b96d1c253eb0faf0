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
            Object key = test instanceof TestCase.Cts cts && mayShare.test(cts)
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

    /** After a failure each test runs alone, to tell whose it is. If none fails then, the failure is that of them all. */
    static List<Outcome> outcomes(List<TestCase> batch, Function<List<TestCase>, List<Outcome>> inOneProcess) {
        List<Outcome> together = inOneProcess.apply(batch);
        if (batch.size() == 1 || together.stream().noneMatch(Batches::failed)) {
            return together;
        }
        List<Outcome> alone = batch.stream()
                .map(test -> inOneProcess.apply(List.of(test)).getFirst())
                .toList();
        if (alone.stream().anyMatch(Batches::failed)) {
            return alone;
        }
        String where = "only in a batch of " + batch.size() + " tests: ";
        return together.stream()
                .map(each -> failed(each) ? new Outcome(each.status(), where + each.message(), each.output()) : each)
                .toList();
    }

    private static boolean failed(Outcome outcome) {
        return outcome.status() != Status.PASS && outcome.status() != Status.SKIP;
    }
}
