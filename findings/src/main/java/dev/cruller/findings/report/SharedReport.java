package dev.cruller.findings.report;

import static dev.cruller.findings.report.ReportFiles.digest;

import dev.cruller.findings.Finding;
import dev.cruller.findings.FindingLog;
import dev.cruller.findings.coverage.Probes;
import dev.cruller.findings.files.LockFile;
import dev.cruller.findings.files.ReportException;
import dev.cruller.findings.files.WholeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * This process's part in a report that all processes of a run write. Each keeps a {@link Journal} in a hidden folder
 * beside the report, and writes the report from all of them. A journal is named {@code RUN-PROCESS-NUMBER}.
 */
final class SharedReport implements Destination {
    /** How the report is made of what the journals hold. */
    interface Format {
        /** Gives the reasons why the report fails the run, if any. */
        List<String> write(Harvest harvest) throws IOException;

        /** Removes what an earlier {@link #write} made. */
        void remove() throws IOException;

        /** Whether it is made of findings, and not of counts. */
        boolean showsFindings();
    }

    private static final String NAME_SUFFIX = ".name";

    private final Path report;
    private final Format format;
    private final RunIdentity run;
    private final Path folder;
    private final String process = RunIdentity.idOf(ProcessHandle.current());
    private final String ownName;
    private final Journal journal;
    private final FindingLog errors = new FindingLog();
    private final InterimWrites progress = new InterimWrites();
    private boolean isCutShort;

    /**
     * Joins the run, or starts it by removing what earlier runs left.
     *
     * @throws ReportException now, and not after a long run, if the report cannot be written
     */
    SharedReport(Path report, Format format, RunIdentity run) {
        this.report = report;
        this.format = format;
        this.run = run;
        this.ownName = digest(run.id()) + "-" + process + "-" + Long.toHexString(System.nanoTime()) + Journal.SUFFIX;
        if (Files.isDirectory(report)) {
            throw new ReportException("cannot write " + report + ": it is a folder");
        }
        // A pipe has no folder to keep journals in, and nothing to merge with.
        this.folder = WholeFiles.isStream(report)
                ? Path.of(System.getProperty("java.io.tmpdir"), "cruller-" + ownName)
                : report.resolveSibling("." + report.getFileName() + ".parts");
        List<Journal> made = new ArrayList<>();
        inTurn(() -> {
            Files.createDirectories(folder);
            dropEndedRuns();
            made.add(new Journal(folder.resolve(ownName)));
        });
        this.journal = made.getFirst();
        standFor(RunIdentity.command());
        showProgress();
    }

    @Override
    public void add(Finding finding) {
        if (format.showsFindings()) {
            journal.add(finding);
            if (finding.isError() && errors.add(finding) == FindingLog.News.NEW_CAUSE) {
                progress.advance(this::showProgress);
            }
        }
    }

    @Override
    public void add(Probes probes, long[] counters) {
        if (!format.showsFindings()) {
            journal.add(probes, counters);
        }
    }

    @Override
    public void noteCutShort() {
        isCutShort = true;
    }

    /** In a run that may go on for long, a process replaces an earlier one that did the same work. */
    @Override
    public void standFor(String work) {
        if (run.isOpenEnded()) {
            Path claim = folder.resolve(digest(run.id()) + "-" + digest(work) + NAME_SUFFIX);
            inTurn(() -> {
                for (Path earlier : ReportFiles.list(folder, Journal.SUFFIX)) {
                    if (Files.exists(claim) && earlier.endsWith(Files.readString(claim)) && !isAlive(earlier)) {
                        Files.delete(earlier);
                    }
                }
                Files.writeString(claim, ownName);
            });
        }
    }

    /** Until the end there is either no report or one with findings, so that a crash leaves no clean one. */
    private void showProgress() {
        inTurn(() -> {
            if (WholeFiles.isStream(report)) {
                return;
            }
            Harvest harvest = format.showsFindings() ? harvest() : new Harvest();
            // Never both, or a kill between the two would lose what others have found.
            if (harvest.findings.entries().isEmpty()) {
                format.remove();
            } else {
                format.write(harvest);
            }
        });
    }

    @Override
    public List<String> finish() {
        if (!isCutShort) {
            journal.add(Journal.Mark.ENDED);
        }
        List<String> problems = new ArrayList<>();
        inTurn(() -> {
            problems.addAll(format.write(harvest()));
            boolean isWholeRun = run.id().equals(process) || WholeFiles.isStream(report);
            if (isWholeRun && ReportFiles.list(folder, Journal.SUFFIX).size() == 1) {
                Files.delete(folder.resolve(ownName));
                Files.delete(folder);
            }
        });
        return problems;
    }

    private Harvest harvest() throws IOException {
        if (journal.failure() instanceof IOException failure) {
            throw failure;
        }
        Harvest harvest = new Harvest();
        for (Path part : ReportFiles.list(folder, Journal.SUFFIX)) {
            harvest.read(part);
        }
        return harvest;
    }

    /** A run that still has a process stays, since two that write one report side by side would lose each other's. */
    private void dropEndedRuns() throws IOException {
        // The children of this process may have taken it for their run.
        Set<String> kept = new HashSet<>(List.of(digest(run.id()), digest(process)));
        ReportFiles.list(folder, Journal.SUFFIX).stream()
                .filter(SharedReport::isAlive)
                .forEach(part -> kept.add(field(part, 0)));
        for (Path file : ReportFiles.list(folder, "")) {
            if (!kept.contains(field(file, 0))) {
                Files.delete(file);
            }
        }
    }

    private static boolean isAlive(Path journal) {
        return RunIdentity.isAlive(field(journal, 1));
    }

    private static String field(Path file, int index) {
        return file.getFileName().toString().split("-", -1)[index];
    }

    private void inTurn(LockFile.Turn turn) {
        try {
            ReportFiles.makeFolderOf(folder);
            LockFile.guard(folder, turn);
        } catch (IOException e) {
            throw new ReportException("write", report, e);
        }
    }
}
