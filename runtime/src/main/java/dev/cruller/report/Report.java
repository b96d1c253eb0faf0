package dev.cruller.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All that this process has found and counted for one set of files. Safe for several threads. */
public final class Report {
    private static final Map<Outputs, Report> OPEN = new LinkedHashMap<>();

    private final Outputs outputs;
    private final Repository repository;
    private final @Nullable Journal journal = Journal.ofProcess();
    private final FindingLog findings = new FindingLog();
    private final Map<Probes, long[]> tallies = new LinkedHashMap<>();
    private int errorsShown;
    private int warningsShown;

    Report(Outputs outputs, Repository repository) {
        this.outputs = outputs;
        this.repository = repository;
        outputs.prepare();
    }

    /**
     * The report that will be written to some files.
     *
     * @throws ReportException if they cannot be written
     */
    public static synchronized Report to(Outputs outputs, Repository repository) {
        return OPEN.computeIfAbsent(outputs, _ -> new Report(outputs, repository));
    }

    /** Writes each report's files and starts afresh. It says whether all could be written, and if not tells why. */
    public static synchronized boolean writeAll(Consumer<String> complaints) {
        boolean written = true;
        for (Report report : new ArrayList<>(OPEN.values())) {
            try {
                report.write();
            } catch (ReportException e) {
                complaints.accept("cruller: " + e.getMessage());
                written = false;
            }
        }
        OPEN.clear();
        return written;
    }

    public boolean wantsCoverage() {
        return outputs.coverage() != null || (journal != null && journal.wantsCoverage());
    }

    /** Adds a finding that somebody else prints. */
    public void add(Finding finding) {
        if (findings.add(finding) != null && journal != null) {
            journal.add(finding);
        }
    }

    /** Adds a finding, and prints it unless it has been printed before or {@code exec} will print it. */
    public synchronized void show(Finding finding) {
        Finding group = findings.add(finding);
        if (group == null || (journal != null && journal.add(finding)) || group.count() > finding.count()) {
            return;
        }
        int count = finding.isError() ? ++errorsShown : ++warningsShown;
        if (count <= FindingText.MOST_SHOWN) {
            System.err.println(finding);
        } else if (count == FindingText.MOST_SHOWN + 1) {
            System.err.println("cruller: further " + finding.level() + "s are not printed");
        }
    }

    public synchronized void add(Probes probes, long[] counters) {
        long[] sums = tallies.computeIfAbsent(probes, _ -> new long[counters.length]);
        Arrays.setAll(sums, i -> sums[i] + counters[i]);
        if (journal != null && journal.wantsCoverage()) {
            journal.add(probes, counters);
        }
    }

    List<Finding> findings() {
        return findings.list();
    }

    synchronized List<FileCoverage> coverage() {
        return FileCoverage.of(tallies);
    }

    void write() {
        outputs.write(findings(), coverage(), repository);
    }
}
