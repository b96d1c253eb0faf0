package dev.cruller.findings.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.findings.FindingText;
import dev.cruller.findings.Verdict;
import dev.cruller.findings.files.ReportException;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Collects what a program and all the processes that it starts find, through a folder. Each process leaves a {@link
 * Journal} there, a count of its commands that have not ended, and a file for each problem. The ICD library writes such
 * a file too, when it cannot start a JVM.
 */
public final class Gathering implements AutoCloseable {
    /** Names the folder. */
    public static final String VARIABLE = "CRULLER_JOURNAL";

    /** A file of this name asks for coverage. */
    static final String COUNT_MARK = "count";

    /** A process that could not write something deletes the file of this name. */
    static final String INTACT_MARK = "intact";

    static final String PROBLEM_SUFFIX = ".refusal";
    static final String UNENDED_SUFFIX = ".unended";

    private final Sink sink = Sink.ofProcess();
    private final Outputs outputs;
    private final Set<Check> checks;
    private final Consumer<String> printer;
    private final Path folder;
    private boolean finished;

    /**
     * Arranges for the processes that get an environment to report here. It must not ask them for the outputs, which are
     * written once, for all.
     *
     * @param checks those that are on in the processes
     * @throws ReportException if the outputs cannot be written
     */
    public Gathering(Outputs outputs, Set<Check> checks, Map<String, String> environment, Consumer<String> printer)
            throws IOException {
        this.outputs = outputs;
        this.checks = checks;
        this.printer = printer;
        sink.printTotals();
        sink.open(outputs);
        folder = Files.createTempDirectory("cruller-exec-");
        Files.createFile(folder.resolve(INTACT_MARK));
        if (sink.wantsCoverage(outputs)) {
            Files.createFile(folder.resolve(COUNT_MARK));
        }
        environment.put(VARIABLE, folder.toString());
    }

    /** Prints what the processes found, writes the outputs, and says whether the run passes. A second call fails. */
    public synchronized boolean finish() {
        if (finished) {
            return false;
        }
        finished = true;
        Harvest harvest = new Harvest();
        List<String> problems = new ArrayList<>();
        try {
            for (Path journal : ReportFiles.list(folder, Journal.SUFFIX)) {
                harvest.read(journal);
            }
            problems.addAll(problemsOf(harvest));
        } catch (IOException | ReportException e) {
            problems.add("cannot read what the processes found: " + e.getMessage());
        } finally {
            close();
        }
        List<Finding> findings = harvest.findings.list();
        if (!findings.isEmpty()) {
            printer.accept(FindingText.of(findings));
            printer.accept("cruller: " + FindingText.tally(findings) + " in "
                    + FindingText.counted(harvest.processes(), "process"));
        }
        for (String problem : problems) {
            printer.accept("cruller: " + problem);
            sink.addProblem(problem);
        }
        if (harvest.count(Journal.Mark.ENDED) < harvest.processes()) {
            sink.noteCutShort();
        }
        if (harvest.count(Journal.Mark.WORKED) > 0) {
            sink.noteWork();
        }
        harvest.findings.entries().forEach(finding -> sink.add(finding, outputs, Sink.Audience.PROGRAM));
        harvest.tallies.forEach((probes, counters) -> sink.add(probes, counters, outputs));
        return new Verdict(findings, sink.finish().problems()).passes();
    }

    private List<String> problemsOf(Harvest harvest) throws IOException {
        List<String> problems = new ArrayList<>();
        for (Path file : ReportFiles.list(folder, PROBLEM_SUFFIX)) {
            String problem = new String(Files.readAllBytes(file), UTF_8).strip();
            problems.add(problem.isEmpty() ? "a process failed, and had no room on the disk to say why" : problem);
        }
        if (problems.isEmpty() && !Files.exists(folder.resolve(INTACT_MARK))) {
            problems.add(
                    "a process could not hand over all that it found. Is the disk of " + folder.getParent() + " full?");
        }
        long unended = 0;
        for (Path file : ReportFiles.list(folder, UNENDED_SUFFIX)) {
            byte[] bytes = Files.readAllBytes(file);
            unended += bytes.length < Long.BYTES ? 0 : ByteBuffer.wrap(bytes).getLong();
        }
        if (unended > 0) {
            problems.add(FindingText.counted(unended, "command") + " had not ended when a process was killed, or left"
                    + " without running its exit handlers, and so went unchecked [" + Check.UNFINISHED + "]");
        }
        if (problems.isEmpty() && harvest.processes() == 0) {
            problems.add("no process used Cruller. A program must call OpenCL through the system's loader, or use"
                    + " Cruller's Java API, and must keep its environment.");
        } else if (problems.isEmpty()
                && checks.contains(Check.SKIPPED)
                && harvest.count(Journal.Mark.WORKED) == 0
                && harvest.findings.entries().isEmpty()) {
            problems.add(
                    "no process made a context with checks on, so nothing was checked. If the program wants a GPU, add"
                            + " --device-type gpu [" + Check.SKIPPED + "]");
        }
        return problems.stream().distinct().toList();
    }

    /** Removes the folder. */
    @Override
    public synchronized void close() {
        if (!finished) {
            sink.noteCutShort();
        }
        File[] files = folder.toFile().listFiles();
        for (File file : files == null ? new File[0] : files) {
            file.delete();
        }
        folder.toFile().delete();
    }
}
