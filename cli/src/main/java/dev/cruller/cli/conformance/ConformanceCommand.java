package dev.cruller.cli.conformance;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.Device;
import dev.cruller.conformance.Shard;
import dev.cruller.conformance.report.Expectations;
import dev.cruller.conformance.report.Progress;
import dev.cruller.conformance.report.Report;
import dev.cruller.conformance.report.Result;
import dev.cruller.conformance.run.Runner;
import dev.cruller.conformance.run.Scratch;
import dev.cruller.conformance.run.ShellWords;
import dev.cruller.conformance.suite.TestCase;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs suites. */
@Command(
        name = "conformance",
        description = "Runs conformance suites on Cruller or another OpenCL implementation.",
        footer = "%nExit status: 0 if the results are as expected, 1 if not, 2 if the run could not be made.",
        sortOptions = false,
        subcommands = {MergeCommand.class, CompareCommand.class})
public final class ConformanceCommand implements Callable<Integer> {
    private static final int MAX_JOBS = 1024;

    @Mixin
    private SelectionOptions selection = new SelectionOptions();

    @Option(names = "--list", description = "Print the names of the selected tests, and run nothing.")
    private boolean list;

    @Option(names = "--shard", paramLabel = "I/N", description = "Run part I of N; join the parts with 'merge'.")
    private String shard = Shard.WHOLE.toString();

    @Mixin
    private TargetOptions target = new TargetOptions();

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "The time limit for each test (default: 300).")
    private int timeout = 300;

    @Option(names = {"-j", "--jobs"}, paramLabel = "N", description = "How many tests run at once (default: 1).")
    private int jobs = 1;

    @Option(names = "--label", paramLabel = "TEXT", description = "The run's name in reports (default: the platform's).")
    private @Nullable String label;

    @Mixin
    private ReportOptions reports = new ReportOptions();

    @Mixin
    private Console console = new Console();

    @Override
    public Integer call() {
        return console.reportingErrors(this::run);
    }

    private int run() {
        if (timeout < 1) {
            throw new ConformanceException("--timeout must be at least 1");
        }
        if (jobs < 1 || jobs > MAX_JOBS) {
            throw new ConformanceException("--jobs must be from 1 to " + MAX_JOBS);
        }
        Shard part = Shard.parse(shard);
        Expectations expectations = reports.expectations();
        List<TestCase> all = selection.tests();
        List<TestCase> tests = part.of(all);
        PrintWriter out = console.out();
        if (list) {
            tests.forEach(test -> out.println(test.name()));
            return 0;
        }
        reports.checkWritable();
        try (Scratch scratch = Scratch.create();
                Runner runner = new Runner(target.in(scratch.folder()), Duration.ofSeconds(timeout))) {
            Device device = runner.device();
            out.println(tests.size() + (tests.size() == 1 ? " test on " : " tests on ") + device.describe());
            out.flush();
            List<Result> results;
            try (Progress progress = new Progress(out, tests.size(), Console.isTerminal())) {
                results = runner.run(tests, jobs, expectations, this::rerun, progress);
            }
            String digest = Report.digest(all.stream().map(TestCase::name).toList());
            String name = label == null ? device.platform() : label;
            return reports.publish(new Report(name, device, digest, part, List.of(), results), out);
        }
    }

    private String rerun(String test) {
        List<String> words = new ArrayList<>();
        new TreeMap<>(System.getenv()).forEach((name, value) -> {
            if (name.startsWith("CRULLER_") || name.equals("OCL_ICD_VENDORS")) {
                words.add(name + "=" + value);
            }
        });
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
