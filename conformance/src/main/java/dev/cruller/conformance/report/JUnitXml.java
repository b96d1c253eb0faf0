package dev.cruller.conformance.report;

import dev.cruller.findings.coverage.Markup;
import java.math.BigDecimal;
import java.util.List;

/** Writes a report for CI servers. It has a failure exactly when the run fails; known failures are skips. */
public final class JUnitXml {
    private JUnitXml() {}

    public static String write(Report report) {
        Markup xml = new Markup();
        xml.open("testsuites", "name", report.label());
        report.bySuite().forEach((suite, results) -> {
            Tally tally = Tally.of(results);
            xml.open(
                    "testsuite",
                    "name",
                    suite,
                    "tests",
                    results.size(),
                    "failures",
                    tally.newFailures() + tally.unexpectedPasses(),
                    "errors",
                    0,
                    "skipped",
                    tally.skipped() + tally.knownFailures(),
                    "time",
                    seconds(results.stream().mapToLong(Result::millis).sum()));
            results.forEach(result -> testCase(xml, result));
            xml.close("testsuite");
        });
        List<String> gaps = report.gaps();
        if (!gaps.isEmpty()) {
            xml.open(
                    "testsuite",
                    "name",
                    "run",
                    "tests",
                    gaps.size(),
                    "failures",
                    gaps.size(),
                    "errors",
                    0,
                    "skipped",
                    0);
            for (String gap : gaps) {
                xml.open("testcase", "classname", "run", "name", gap);
                xml.element("failure", "", "message", gap);
                xml.close("testcase");
            }
            xml.close("testsuite");
        }
        xml.close("testsuites");
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + xml;
    }

    private static void testCase(Markup xml, Result result) {
        xml.open(
                "testcase",
                "classname",
                result.suite().replace('/', '.'),
                "name",
                result.name(),
                "time",
                seconds(result.millis()));
        Judgement verdict = result.verdict();
        String message = verdict.label() + ": " + result.explanation();
        if (verdict.failsTheRun()) {
            String details = result.outcome().message() + "\nRerun: " + result.rerun();
            xml.element(
                    "failure",
                    details,
                    "message",
                    message,
                    "type",
                    result.outcome().status().label());
        } else if (verdict != Judgement.PASSED) {
            xml.element("skipped", "", "message", message);
        }
        if (!result.outcome().output().isEmpty()) {
            xml.element("system-out", result.outcome().output());
        }
        xml.close("testcase");
    }

    private static BigDecimal seconds(long millis) {
        return BigDecimal.valueOf(millis, 3);
    }
}
