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
     * @param rerun gives the command that runs a test again
     * @param listener hears of each result as it comes, from one thread at a time
     * @return the results, in the order of the tests
     */
    public List<Result> run(
            List<TestCase> tests,
            int jobs,
            Expectations expectations,
            UnaryOperator<String> rerun,
            Consumer<Result> listener) {
        boolean needsPrograms = tests.stream().anyMatch(test -> !(test instanceof TestCase.BuiltIn));
        OutsidePrograms programs =
                new OutsidePrograms(needsPrograms ? target.programEnvironment().get() : Map.of(), device, limit);
        Object turn = new Object();
        try (ExecutorService pool = Executors.newFixedThreadPool(jobs)) {
            List<CompletableFuture<Result>> pending = tests.stream()
                    .map(test -> CompletableFuture.supplyAsync(
                            () -> {
                                Result result = result(test, programs, expectations.of(test.name()), rerun);
                                synchronized (turn) {
                                    listener.accept(result);
                                }
                                return result;
                            },
                            pool))
                    .toList();
            return pending.stream().map(CompletableFuture::join).toList();
        }
    }

    private Result result(
            TestCase test, OutsidePrograms programs, @Nullable Expectation expectation, UnaryOperator<String> rerun) {
        long start = System.nanoTime();
        Outcome outcome = expectation != null && expectation.kind() == Expectation.Kind.SKIP
                ? Outcome.skip(expectation.reason())
                : outcome(test, programs);
        long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
        return new Result(
                test.name(),
                outcome,
                millis,
                expectation,
                outcome.status() == Status.SKIP ? "" : rerun.apply(test.name()));
    }

    private Outcome outcome(TestCase test, OutsidePrograms programs) {
        try {
            return switch (test) {
                case TestCase.BuiltIn builtIn -> inWorker(builtIn);
                case TestCase.Piglit piglit -> programs.run(piglit);
                case TestCase.Cts cts -> programs.run(cts);
                case TestCase.Unlisted unlisted -> Outcome.fail(unlisted.reason(), "");
            };
        } catch (ConformanceException e) {
            return new Outcome(Status.CRASH, String.valueOf(e.getMessage()), "");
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
