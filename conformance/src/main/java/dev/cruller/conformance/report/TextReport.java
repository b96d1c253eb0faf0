package dev.cruller.conformance.report;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes results for a terminal or a log. */
public final class TextReport {
    private static final int LAST_LINES = 15;

    private TextReport() {}

    static String line(Result result) {
        Judgement verdict = result.verdict();
        String status = result.outcome().status().label();
        String line = (verdict.failsTheRun() ? status.toUpperCase(Locale.ROOT) : status) + " " + result.name();
        return switch (verdict) {
            case PASSED -> line;
            case SKIPPED, NEW_FAILURE -> line + ": " + result.explanation();
            case KNOWN_FAILURE, UNEXPECTED_PASS -> line + " (" + verdict.label() + "): " + result.explanation();
        };
    }

    /** Each surprise with its rerun command, the counts of each suite, and the verdict. */
    public static void print(Report report, PrintWriter out) {
        report.results().stream()
                .filter(result -> result.verdict().failsTheRun())
                .forEach(result -> details(result, out));
        String columns = "%-34s %7s %7s %7s %7s%n";
        out.println();
        out.printf(Locale.ROOT, columns, "suite", "passed", "failed", "(known)", "skipped");
        Map<String, List<Result>> rows = new LinkedHashMap<>(report.bySuite());
        rows.put("all", report.results());
        rows.forEach((suite, results) -> {
            Tally tally = Tally.of(results);
            out.printf(
                    Locale.ROOT,
                    columns,
                    suite,
                    tally.passed(),
                    tally.failed(),
                    tally.knownFailures(),
                    tally.skipped());
        });
        List<String> problems = report.problems();
        out.println(problems.isEmpty() ? "OK" : "FAILED: " + String.join(", ", problems));
        out.flush();
    }

    private static void details(Result result, PrintWriter out) {
        out.println();
        out.println(line(result));
        result.outcome().message().lines().skip(1).limit(LAST_LINES).forEach(line -> out.println("    " + line));
        List<String> output = result.outcome().output().lines().toList();
        output.subList(Math.max(0, output.size() - LAST_LINES), output.size())
                .forEach(line -> out.println("  | " + line));
        out.println("  rerun: " + result.rerun());
    }

    /** The tests whose status is not the same in every report. */
    public static void printDifferences(List<Report> reports, PrintWriter out) {
        Map<String, List<String>> statuses = new TreeMap<>();
        for (int column = 0; column < reports.size(); column++) {
            for (Result result : reports.get(column).results()) {
                statuses.computeIfAbsent(result.name(), _ -> new ArrayList<>(Collections.nCopies(reports.size(), "-")))
                        .set(column, result.outcome().status().label());
            }
        }
        int total = statuses.size();
        statuses.values().removeIf(row -> Set.copyOf(row).size() == 1);
        out.println(reports.stream().map(Report::label).collect(Collectors.joining("\t", "test\t", "")));
        statuses.forEach((name, row) -> out.println(name + "\t" + String.join("\t", row)));
        out.println(statuses.size() + " of " + total + " tests differ");
        out.flush();
    }
}
