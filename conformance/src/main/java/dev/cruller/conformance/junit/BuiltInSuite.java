package dev.cruller.conformance.junit;

import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.cruller.conformance.NamePattern;
import dev.cruller.conformance.report.Expectations;
import dev.cruller.conformance.report.Judgement;
import dev.cruller.conformance.report.Result;
import dev.cruller.conformance.run.Implementation;
import dev.cruller.conformance.run.Runner;
import dev.cruller.conformance.run.ShellWords;
import dev.cruller.conformance.suite.Selection;
import dev.cruller.conformance.suite.Sources;
import dev.cruller.conformance.suite.TestCase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.DynamicTest;

/**
 * Gives the built-in suite to a {@code @TestFactory} method. The tests run in another JVM, which ends when JUnit closes
 * the stream.
 *
 * {@snippet :
 * @TestFactory
 * Stream<DynamicTest> conforms() {
 *     return BuiltInSuite.onLibrary("libOpenCL.so.1").device("GeForce").tests("builtin/api");
 * }
 * }
 */
public final class BuiltInSuite {
    private static final Duration LIMIT = Duration.ofMinutes(5);

    private final @Nullable String library;
    private final String platform;
    private final String device;
    private final Expectations expectations;

    private BuiltInSuite(@Nullable String library, String platform, String device, Expectations expectations) {
        this.library = library;
        this.platform = platform;
        this.device = device;
        this.expectations = expectations;
    }

    /** Tests Cruller, with the settings of this JVM's properties and variables. */
    public static BuiltInSuite onCruller() {
        return new BuiltInSuite(null, "0", "0", Expectations.NONE);
    }

    /** Tests a library that exports the OpenCL API, such as a loader. */
    public static BuiltInSuite onLibrary(String nameOrPath) {
        return new BuiltInSuite(nameOrPath, "0", "0", Expectations.NONE);
    }

    /** Chooses the platform by its index or a part of its name. */
    public BuiltInSuite platform(String choice) {
        return new BuiltInSuite(library, choice, device, expectations);
    }

    /** Chooses the device by its index or a part of its name. */
    public BuiltInSuite device(String choice) {
        return new BuiltInSuite(library, platform, choice, expectations);
    }

    /** Applies an expectation file: a known failure aborts its test, and an unexpected pass fails it. */
    public BuiltInSuite expecting(Path file) {
        return new BuiltInSuite(library, platform, device, Expectations.read(file));
    }

    /** The tests that match any of the patterns; with none, all. */
    public Stream<DynamicTest> tests(String... patterns) {
        List<NamePattern> included = (patterns.length == 0 ? Stream.of("builtin") : Stream.of(patterns))
                .map(NamePattern::new)
                .toList();
        List<TestCase> tests =
                new Sources(null, null).select(new Selection(included, List.of(new NamePattern("piglit"))));
        Runner runner =
                new Runner(new Implementation(library, System.getenv(), System::getenv, platform, device), LIMIT);
        return tests.stream()
                .map(test -> dynamicTest(test.name(), () -> run(runner, test)))
                .onClose(runner::close);
    }

    private void run(Runner runner, TestCase test) {
        Result result = runner.run(List.of(test), 1, 1, expectations, this::rerun, _ -> {})
                .getFirst();
        String summary = result.name() + ": " + result.verdict().label() + ": "
                + result.outcome().message();
        if (result.verdict().failsTheRun()) {
            Assertions.fail(summary + "\n" + result.outcome().output() + "\nrerun: " + result.rerun());
        }
        assumeTrue(result.verdict() == Judgement.PASSED, summary);
    }

    private String rerun(String test) {
        return ShellWords.join(
                library == null
                        ? List.of("./cruller", "conformance", test)
                        : List.of(
                                "./cruller",
                                "conformance",
                                "--library",
                                library,
                                "--platform",
                                platform,
                                "--device",
                                device,
                                test));
    }
}
