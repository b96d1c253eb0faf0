package dev.cruller.report;

import java.io.File;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the {@linkplain Journal journals} of a program and of all the processes that it starts. */
public final class Gathering implements AutoCloseable {
    private static final String SARIF = "CRULLER_SARIF";
    private static final String COVERAGE = "CRULLER_COVERAGE";
    private static final String SUPPRESSIONS = "CRULLER_WRITE_SUPPRESSIONS";

    private final Path folder;
    private final Report report;
    private final boolean reportsCoverage;
    private boolean finished;

    /**
     * Arranges for the processes that get an environment to report here. The files that it asks for are taken out of
     * it, since they are written once, for all.
     *
     * @throws ReportException if those files cannot be written
     */
    public Gathering(Map<String, String> environment) throws IOException {
        Repository repository = Repository.at(take(environment, "CRULLER_ROOT"));
        Outputs outputs =
                new Outputs(take(environment, SARIF), take(environment, COVERAGE), take(environment, SUPPRESSIONS));
        report = new Report(outputs, repository);
        reportsCoverage = outputs.coverage() != null;
        // The processes may work in other folders.
        environment.put("CRULLER_ROOT", repository.root().toString());

        folder = Files.createTempDirectory("cruller-exec-");
        if (report.wantsCoverage()) {
            Files.createFile(folder.resolve(Journal.COUNT_MARK));
        }
        environment.put(Journal.VARIABLE, folder.toString());
    }

    /** Whether an environment asks for files, or for checks whose findings nobody gathers yet. */
    public static boolean isAskedFor(Map<String, String> environment) {
        Predicate<String> isSet = variable -> isOn(environment.getOrDefault(variable, ""));
        return Stream.of(SARIF, COVERAGE, SUPPRESSIONS).anyMatch(isSet)
                || (Stream.of("CRULLER_CHECK", "CRULLER_STRICT").anyMatch(isSet) && !isSet.test(Journal.VARIABLE));
    }

    private static boolean isOn(String value) {
        return !value.isBlank() && !value.strip().equalsIgnoreCase("off");
    }

    private static @Nullable Path take(Map<String, String> environment, String variable) {
        String value = environment.remove(variable);
        return value != null && isOn(value) ? Path.of(value.strip()) : null;
    }

    /**
     * Prints what the processes found, writes the files, and says whether the run passes. A second call does nothing.
     *
     * @throws ReportException if a journal cannot be read or a file cannot be written
     */
    public synchronized boolean finish(Consumer<String> printer) throws IOException {
        if (finished) {
            return false;
        }
        finished = true;
        List<Path> journals;
        try (Stream<Path> files = Files.list(folder)) {
            journals = files.filter(file -> file.toString().endsWith(Journal.SUFFIX))
                    .sorted()
                    .toList();
            for (Path journal : journals) {
                read(journal, report);
            }
        } finally {
            close();
        }
        if (journals.isEmpty()) {
            printer.accept("cruller: no process used Cruller. A program must call OpenCL through the system's loader,"
                    + " or use Cruller's Java API, and must keep its environment.");
            return false;
        }
        List<Finding> findings = report.findings();
        if (!findings.isEmpty()) {
            printer.accept(FindingText.of(findings));
            printer.accept("cruller: " + FindingText.tally(findings) + " in "
                    + FindingText.counted(journals.size(), "process"));
        }
        if (reportsCoverage) {
            printer.accept(summary(report.coverage()));
        }
        report.write();
        return findings.stream().noneMatch(Finding::isError);
    }

    /** Removes the journals. */
    @Override
    public void close() {
        File[] files = folder.toFile().listFiles();
        for (File file : files == null ? new File[0] : files) {
            file.delete();
        }
        folder.toFile().delete();
    }

    private static String summary(List<FileCoverage> files) {
        FileCoverage.Share lines = new FileCoverage.Share(0, 0);
        FileCoverage.Share branches = lines;
        for (FileCoverage file : files) {
            lines = lines.plus(file.lineShare());
            branches = branches.plus(file.branchShare());
        }
        return "cruller: kernels ran " + lines + " lines and took " + branches + " branches";
    }

    static void read(Path journal, Report report) throws IOException {
        ByteBuffer in = ByteBuffer.wrap(Files.readAllBytes(journal));
        try {
            if (in.getInt() != Journal.MAGIC || in.getInt() > Journal.VERSION) {
                throw new ReportException("a process used a later release of Cruller than this command's");
            }
            while (in.hasRemaining()) {
                Record subject = JournalCodec.decode(JournalCodec.take(in, in.getInt()));
                long[] counters = new long[in.getInt()];
                JournalCodec.take(in, Long.BYTES * counters.length)
                        .asLongBuffer()
                        .get(counters);
                if (subject instanceof Finding finding) {
                    report.add(finding.times(counters[0]));
                } else {
                    report.add((Probes) subject, counters);
                }
            }
        } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
            // The process was killed as it wrote its last record, and those before it stand.
        }
    }
}
