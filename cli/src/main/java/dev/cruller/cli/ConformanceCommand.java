package dev.cruller.cli;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.Shard;
import dev.cruller.conformance.TestedDevice;
import dev.cruller.conformance.report.Expectations;
import dev.cruller.conformance.report.Progress;
import dev.cruller.conformance.report.Report;
import dev.cruller.conformance.report.Result;
import dev.cruller.conformance.run.Runner;
import dev.cruller.conformance.run.Scratch;
import dev.cruller.conformance.run.ShellWords;
import dev.cruller.conformance.suite.TestCase;
import dev.cruller.findings.report.Gathering;
import java.io.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs suites. */
@Command(
        name = "conformance",
        description = "Run conformance suites on Cruller or another OpenCL implementation.",
        sortOptions = false,
        subcommands = {MergeCommand.class, CompareCommand.class})
final class ConformanceCommand extends Subcommand {
    private static final int MAX_JOBS = 1024;

    @Mixin
    private TestSelectionOptions selection = new TestSelectionOptions();

    @Option(names = "--list", description = "Print the names of the selected tests, and run nothing.")
    private boolean list;

    @Option(names = "--shard", paramLabel = "I/N", description = "Run part I of N; join the parts with 'merge'.")
    private String shard = Shard.WHOLE.toString();

    @Mixin
    private TargetOptions target = new TargetOptions();

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "The time limit for each test (default: 300).")
    private int timeout = 300;

    @Option(
            names = {"-j", "--jobs"},
            paramLabel = "N",
            description = "How many tests run at once (default: 1).")
    private int jobs = 1;

    @Option(
            names = "--cts-batch",
            paramLabel = "N",
            description = "How many tests of a CTS program may share a process (default: 1).")
    private int batchSize = 1;

    @Option(
            names = "--label",
            paramLabel = "TEXT",
            description = "The run's name in reports (default: the platform's).")
    private @Nullable String label;

    @Mixin
    private ReportOptions reports = new ReportOptions();

    @Override
    public Integer call() throws IOException {
        if (timeout < 1) {
            throw new ConformanceException("--timeout must be at least 1");
        }
        if (jobs < 1 || jobs > MAX_JOBS) {
            throw new ConformanceException("--jobs must be from 1 to " + MAX_JOBS);
        }
        if (batchSize < 1) {
            throw new ConformanceException("--cts-batch must be at least 1");
        }
        Shard part = Shard.parse(shard);
        Expectations expectations = reports.expectations();
        List<TestCase> all = selection.tests();
        List<TestCase> tests = part.of(all);
        PrintWriter out = out();
        if (list) {
            tests.forEach(test -> out.println(test.name()));
            return 0;
        }
        reports.checkWritable();
        Map<String, String> environment = target.environment();
        try (Gathering gathering = target.gather(environment, err()::println);
                Scratch scratch = Scratch.create();
                Runner runner = new Runner(target.in(scratch.folder(), environment), Duration.ofSeconds(timeout))) {
            TestedDevice device = runner.device();
            out.println(tests.size() + (tests.size() == 1 ? " test on " : " tests on ") + device.describe());
            out.flush();
            List<Result> results;
            try (Progress progress = new Progress(out, tests.size(), isTerminal())) {
                results = runner.run(tests, jobs, batchSize, expectations, this::rerun, progress);
            }
            String digest = Report.digest(all.stream().map(TestCase::name).toList());
            String name = label == null ? device.platform() : label;
            int status = reports.publish(new Report(name, device, digest, part, List.of(), results), out);
            return gathering == null || gathering.finish() ? status : 1;
        }
    }

    @SuppressWarnings("SystemConsoleNull") // From JDK 25 it is null again when there is no terminal.
    private static boolean isTerminal() {
        Console console = System.console();
        return console != null && console.isTerminal();
    }

    private String rerun(String test) {
        List<String> words = new ArrayList<>();
        target.variables().forEach((name, value) -> words.add(name + "=" + value));
        if (!words.isEmpty()) {
            words.addFirst("env");
        }
        words.addAll(List.of("./cruller", "conformance"));
        words.addAll(target.words());
        words.addAll(selection.sourceWords(test));
        words.addAll(List.of("--timeout", Integer.toString(timeout), test));
        return ShellWords.join(words);
    }
}
