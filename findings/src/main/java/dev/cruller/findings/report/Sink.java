package dev.cruller.findings.report;

import dev.cruller.findings.Finding;
import dev.cruller.findings.FindingLog;
import dev.cruller.findings.FindingText;
import dev.cruller.findings.Verdict;
import dev.cruller.findings.coverage.Probes;
import dev.cruller.findings.files.ReportException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where all the findings and counts of a process end. It passes them to the reports and to {@code cruller exec}, prints
 * those that nobody else shows, and gives the process's verdict. Safe for several threads.
 */
public final class Sink {
    /** Who answers for a finding. Reports and {@code exec} get it either way. */
    public enum Audience {
        /** The user: it is printed, and counts in the verdict of the process. */
        USER,
        /** The program, which asked for it through a handler or an inspection and judges it itself. */
        PROGRAM
    }

    private static final Sink OF_PROCESS = new Sink(System.getenv(Gathering.VARIABLE));

    private final @Nullable String gatheringFolder;
    private @Nullable ExecLink exec;
    private final Map<Path, Destination> files = new LinkedHashMap<>();
    private final Map<Outputs, List<Destination>> routes = new HashMap<>();
    private final FindingLog findings = new FindingLog();
    private final Set<String> problems = new LinkedHashSet<>();
    private final Set<String> work = new LinkedHashSet<>();
    private @Nullable Consumer<String> leader;
    private boolean printsTotals;
    private boolean isCutShort;
    private boolean hasEnded;
    private int errorsShown;
    private int warningsShown;

    /** @param gatheringFolder that of the {@code exec} around this process, if any */
    Sink(@Nullable String gatheringFolder) {
        this.gatheringFolder = gatheringFolder;
    }

    public static Sink ofProcess() {
        return OF_PROCESS;
    }

    /** Until {@link #finish}, this process is one of Cruller's commands, and so a run of its own. */
    public synchronized void lead(Consumer<String> printer) {
        leader = printer;
    }

    /** Makes {@link #finish} print the total of coverage. */
    synchronized void printTotals() {
        printsTotals = true;
    }

    /**
     * Says that the process uses Cruller, and starts the reports that it will write.
     *
     * @throws ReportException if they cannot be written
     */
    public synchronized void open(Outputs outputs) {
        route(outputs);
    }

    /** Whether {@code cruller exec} gets all that this process finds, and so gives the verdict in its place. */
    public synchronized boolean isGathered() {
        return exec() instanceof ExecLink link && link.isWhole();
    }

    public synchronized boolean wantsCoverage(Outputs outputs) {
        return outputs.coverage() != null || (exec() instanceof ExecLink link && link.wantsCoverage());
    }

    public synchronized void add(Finding finding, Outputs outputs, Audience audience) {
        route(outputs).forEach(destination -> destination.add(finding));
        if (audience == Audience.USER && findings.add(finding) == FindingLog.News.NEW_CAUSE && !isGathered()) {
            show(finding);
        }
    }

    public synchronized void add(Probes probes, long[] counters, Outputs outputs) {
        route(outputs).forEach(destination -> destination.add(probes, counters));
    }

    /** Fails the process and its run for a reason that is no finding. The user must have been told of it. */
    public synchronized void addProblem(String problem) {
        if (problems.add(problem) && exec() instanceof ExecLink link) {
            link.addProblem(problem);
        }
    }

    /** Keeps the reports from saying that the whole run was checked. A {@linkplain #addProblem problem} does so too. */
    public synchronized void noteCutShort() {
        isCutShort = true;
    }

    /** The process has made a context with checks on. */
    public synchronized void noteWork() {
        if (exec() instanceof ExecLink link) {
            link.add(Journal.Mark.WORKED);
        }
    }

    /** Counts the checked commands that have not ended, which {@code exec} misses if the process dies. */
    public synchronized void countUnended(int change) {
        if (exec() instanceof ExecLink link) {
            link.countUnended(change);
        }
    }

    /**
     * Names some work of this process's, such as a test class. Under a program that starts many runs, such as an IDE, its
     * part of a report then replaces that of the last process with the same work.
     */
    public synchronized void standFor(String name) {
        if (work.add(name)) {
            files.values().forEach(destination -> destination.standFor(name));
        }
    }

    public synchronized boolean hasErrors() {
        return findings.entries().stream().anyMatch(Finding::isError);
    }

    /** Writes the reports, prints what is wrong with them, and starts afresh. */
    public synchronized Verdict finish() {
        List<Destination> all = new ArrayList<>(files.values());
        List<String> late = new ArrayList<>();
        if (exec != null) {
            all.add(exec);
        }
        if (isCutShort || !problems.isEmpty()) {
            all.forEach(Destination::noteCutShort);
        }
        for (Destination destination : all) {
            try {
                late.addAll(destination.finish());
            } catch (ReportException e) {
                late.add(String.valueOf(e.getMessage()));
            }
        }
        for (String problem : late) {
            print("cruller: " + problem);
            addProblem(problem);
        }
        Verdict verdict = new Verdict(findings.take(), List.copyOf(problems));
        files.clear();
        routes.clear();
        problems.clear();
        leader = null;
        printsTotals = false;
        isCutShort = false;
        errorsShown = 0;
        warningsShown = 0;
        return verdict;
    }

    /** {@linkplain #finish Finishes} for good. A thread that is still at work would otherwise start the reports afresh. */
    public synchronized Verdict end() {
        hasEnded = true;
        return finish();
    }

    private @Nullable ExecLink exec() {
        if (exec == null && gatheringFolder != null && !gatheringFolder.isEmpty()) {
            exec = new ExecLink(Path.of(gatheringFolder));
        }
        return exec;
    }

    private List<Destination> route(Outputs outputs) {
        // Hashing a record links method handles, which every host would pay for at its start.
        if (outputs.isEmpty()) {
            return destinationsOf(outputs);
        }
        List<Destination> route = routes.get(outputs);
        if (route == null) {
            route = destinationsOf(outputs);
            routes.put(outputs, route);
        }
        return route;
    }

    private List<Destination> destinationsOf(Outputs outputs) {
        List<Destination> route = new ArrayList<>();
        if (exec() instanceof ExecLink link) {
            route.add(link);
        }
        if (hasEnded) {
            return route;
        }
        if (outputs.suppressions() instanceof Path file) {
            route.add(file(file, () -> new SuppressionWriter(file, leader == null)));
        }
        if (outputs.sarif() instanceof Path file) {
            route.add(shared(file, new SarifReport(file, outputs.repository()), "CRULLER_SARIF"));
        }
        if (outputs.coverage() instanceof Path folder) {
            CoverageReport report =
                    new CoverageReport(folder, outputs.coverageRules(), outputs.repository(), this::summarize);
            route.add(shared(report.tracefile(), report, "CRULLER_COVERAGE"));
        } else if (outputs.coverageRules().minimum().isSet()) {
            throw new ReportException("coverage-minimum needs the setting 'coverage', which names a folder");
        }
        return route;
    }

    private Destination shared(Path file, SharedReport.Format format, String variable) {
        return file(file, () -> new SharedReport(file, format, RunIdentity.ofProcess(variable, leader != null)));
    }

    private Destination file(Path file, Supplier<Destination> maker) {
        return files.computeIfAbsent(file.normalize(), _ -> {
            Destination destination = maker.get();
            work.forEach(destination::standFor);
            return destination;
        });
    }

    private void summarize(String totals) {
        if (printsTotals) {
            print("cruller: " + totals);
        }
    }

    private void show(Finding finding) {
        int count = finding.isError() ? ++errorsShown : ++warningsShown;
        if (count <= FindingText.MOST_SHOWN) {
            print(finding.toString());
        } else if (count == FindingText.MOST_SHOWN + 1) {
            print("cruller: further " + finding.level() + "s are not printed");
        }
    }

    private void print(String text) {
        if (leader == null) {
            System.err.println(text);
        } else {
            leader.accept(text);
        }
    }
}
