package dev.cruller.conformance.report;

import dev.cruller.conformance.TextFiles;
import dev.cruller.findings.coverage.Markup;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes one self-contained page with a column for each report. */
public final class HtmlPage {
    private final List<Report> reports;
    private final Markup html = new Markup();

    private HtmlPage(List<Report> reports) {
        this.reports = reports;
    }

    public static String write(List<Report> reports) {
        HtmlPage page = new HtmlPage(reports);
        page.summary();
        String summary = page.html.toString();
        page = new HtmlPage(reports);
        page.tests();
        return TextFiles.resource(HtmlPage.class, "page.html")
                .replace("<!--tests-->", page.html.toString())
                .replace("<!--summary-->", summary);
    }

    private void summary() {
        header("Suite");
        row("Device", report -> html.element("td", report.device().describe(), "class", "note"));
        row("Run", report -> {
            List<String> problems = report.problems();
            html.element(
                    "td",
                    problems.isEmpty() ? "as expected" : String.join(", ", problems),
                    "class",
                    problems.isEmpty() ? "pass" : "fail");
        });
        List<Map<String, List<Result>>> suites =
                reports.stream().map(Report::bySuite).toList();
        for (String suite : suites.stream()
                .flatMap(map -> map.keySet().stream())
                .distinct()
                .sorted()
                .toList()) {
            html.open("tr");
            html.element("th", suite, "scope", "row");
            suites.forEach(map -> counts(map.getOrDefault(suite, List.of())));
            html.close("tr");
        }
        row("All", report -> counts(report.results()));
    }

    private void header(String corner) {
        html.open("thead");
        row(corner, report -> html.element("th", report.label(), "scope", "col"));
        html.close("thead");
    }

    private void row(String title, Consumer<Report> cell) {
        html.open("tr");
        html.element("th", title, "scope", "row");
        reports.forEach(cell);
        html.close("tr");
    }

    private void counts(List<Result> results) {
        Tally tally = Tally.of(results);
        html.element(
                "td",
                results.isEmpty()
                        ? "not run"
                        : tally.passed() + " passed, " + tally.failed() + " failed, " + tally.skipped() + " skipped");
    }

    private void tests() {
        header("Test");
        Map<String, Map<Integer, Result>> rows = new TreeMap<>();
        for (int column = 0; column < reports.size(); column++) {
            for (Result result : reports.get(column).results()) {
                rows.computeIfAbsent(result.name(), _ -> new HashMap<>()).put(column, result);
            }
        }
        rows.forEach((name, cells) -> {
            boolean differs = cells.size() < reports.size()
                    || cells.values().stream()
                                    .map(result -> result.outcome().status())
                                    .distinct()
                                    .count()
                            > 1;
            boolean fails = cells.values().stream()
                    .anyMatch(result -> result.outcome().status().isFailure()
                            || result.verdict().failsTheRun());
            html.open("tr", "data-name", name, "data-differs", differs, "data-fails", fails);
            html.element("th", name, "scope", "row");
            IntStream.range(0, reports.size()).forEach(column -> cell(cells.get(column)));
            html.close("tr");
        });
    }

    private void cell(@Nullable Result result) {
        if (result == null) {
            html.element("td", "not run", "class", "note");
            return;
        }
        Judgement verdict = result.verdict();
        String status = result.outcome().status().label();
        if (verdict == Judgement.PASSED) {
            html.element("td", status, "class", "pass");
            return;
        }
        html.open("td", "class", verdict.failsTheRun() ? "fail" : verdict == Judgement.SKIPPED ? "skip" : "known");
        html.open("details");
        html.element("summary", verdict == Judgement.SKIPPED ? status : status + " (" + verdict.label() + ")");
        html.element("p", result.explanation());
        if (verdict != Judgement.SKIPPED) {
            html.element(
                    "pre",
                    "$ " + result.rerun() + "\n" + result.outcome().message() + "\n"
                            + result.outcome().output());
        }
        html.close("details");
        html.close("td");
    }
}
