package dev.cruller.conformance.run;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.Outcome;
import dev.cruller.conformance.Status;
import dev.cruller.conformance.TestedDevice;
import dev.cruller.conformance.report.Expectation;
import dev.cruller.conformance.report.Expectations;
import dev.cruller.conformance.report.Result;
import dev.cruller.conformance.suite.TestCase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs tests on one device, several at a time. */
public final class Runner implements AutoCloseable {
    private final Implementation target;
    private final Supplier<Worker> newWorker;
    private final Duration limit;
    private final TestedDevice device;
    private final Queue<Worker> idle = new ConcurrentLinkedQueue<>();

    /**
     * Finds the device.
     *
     * @param limit the time for each test
     * @throws ConformanceException if the library, the platform or the device is missing
     */
    public Runner(Implementation target, Duration limit) {
        this(target, limit, () -> new Worker(target));
    }

    Runner(Implementation target, Duration limit, Supplier<Worker> newWorker) {
        this.target = target;
        this.limit = limit;
        this.newWorker = newWorker;
        Worker first = newWorker.get();
        this.device = first.device();
        idle.add(first);
    }

    public TestedDevice device() {
        return device;
    }

    /**
     * Runs the tests that are not expected to be skipped.
     *
     * @param batchSize the most tests of the CTS that share a process; a test with an expectation runs alone
     * @param rerun gives the command that runs a test again
     * @param listener hears of each result as it comes, from one thread at a time
     * @return the results, in the order of the tests
     */
    public List<Result> run(
            List<TestCase> tests,
            int jobs,
            int batchSize,
            Expectations expectations,
            UnaryOperator<String> rerun,
            Consumer<Result> listener) {
        boolean needsPrograms = tests.stream().anyMatch(test -> !(test instanceof TestCase.BuiltIn));
        OutsidePrograms programs =
                new OutsidePrograms(needsPrograms ? target.programEnvironment().get() : Map.of(), device, limit);
        Map<TestCase, Result> results = new HashMap<>();
        Consumer<List<TestCase>> runBatch = batch -> {
            List<Result> ofBatch =
                    resultsOf(batch, expectations.of(batch.getFirst().name()), programs, rerun);
            synchronized (results) {
                for (int i = 0; i < batch.size(); i++) {
                    results.put(batch.get(i), ofBatch.get(i));
                    listener.accept(ofBatch.get(i));
                }
            }
        };
        try (ExecutorService pool = Executors.newFixedThreadPool(jobs)) {
            Batches.of(tests, batchSize, test -> expectations.of(test.name()) == null).stream()
                    .map(batch -> CompletableFuture.runAsync(() -> runBatch.accept(batch), pool))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        return tests.stream()
                .map(test -> Objects.requireNonNull(results.get(test)))
                .toList();
    }

    private List<Result> resultsOf(
            List<TestCase> batch,
            @Nullable Expectation expectation,
            OutsidePrograms programs,
            UnaryOperator<String> rerun) {
        long start = System.nanoTime();
        List<Outcome> outcomes = expectation != null && expectation.kind() == Expectation.Kind.SKIP
                ? List.of(Outcome.skip(expectation.reason()))
                : Batches.outcomes(batch, some -> inOneProcess(some, programs));
        long millis = Duration.ofNanos(System.nanoTime() - start).toMillis() / batch.size();
        List<Result> results = new ArrayList<>();
        for (int i = 0; i < batch.size(); i++) {
            String name = batch.get(i).name();
            String again = outcomes.get(i).status() == Status.SKIP ? "" : rerun.apply(name);
            results.add(new Result(name, outcomes.get(i), millis, expectation, again));
        }
        return results;
    }

    private List<Outcome> inOneProcess(List<TestCase> batch, OutsidePrograms programs) {
        try {
            return switch (batch.getFirst()) {
                case TestCase.BuiltIn builtIn -> List.of(inWorker(builtIn));
                case TestCase.Piglit piglit -> List.of(programs.run(piglit));
                case TestCase.Cts _ ->
                    programs.run(batch.stream().map(TestCase.Cts.class::cast).toList());
                case TestCase.Unlisted unlisted -> List.of(Outcome.fail(unlisted.reason(), ""));
            };
        } catch (ConformanceException e) {
            return Collections.nCopies(batch.size(), new Outcome(Status.CRASH, String.valueOf(e.getMessage()), ""));
        }
    }

    private Outcome inWorker(TestCase.BuiltIn test) {
        Worker worker = Objects.requireNonNullElseGet(idle.poll(), newWorker);
        try {
            return worker.run(test, limit);
        } finally {
            idle.add(worker);
        }
    }

    @Override
    public void close() {
        idle.forEach(Worker::close);
    }
}
