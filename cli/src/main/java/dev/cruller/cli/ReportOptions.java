package dev.cruller.cli;

import static java.util.Objects.requireNonNull;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.TextFiles;
import dev.cruller.conformance.report.Expectations;
import dev.cruller.conformance.report.HtmlPage;
import dev.cruller.conformance.report.JUnitXml;
import dev.cruller.conformance.report.JsonReport;
import dev.cruller.conformance.report.Report;
import dev.cruller.conformance.report.TextReport;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How results are judged, and where they go. */
final class ReportOptions {
    @Option(names = "--expect", paramLabel = "FILE", description = "The known failures, flaky tests and skips.")
    private @Nullable Path expect;

    @Option(names = "--draft", paramLabel = "FILE", description = "Write an expectation file that fits the results.")
    private @Nullable Path draft;

    @Option(
            names = "--json",
            paramLabel = "FILE",
            description = "Write the results as JSON, for 'merge' and 'compare'.")
    private @Nullable Path json;

    @Option(names = "--junit", paramLabel = "FILE", description = "Write the results as JUnit XML.")
    private @Nullable Path junit;

    @Option(names = "--html", paramLabel = "FILE", description = "Write the results as a page.")
    private @Nullable Path html;

    Expectations expectations() {
        return expect == null ? Expectations.NONE : Expectations.read(expect);
    }

    /** Refuses a bad path before a long run, not after it. */
    void checkWritable() {
        for (Path file :
                Stream.of(draft, json, junit, html).filter(Objects::nonNull).toList()) {
            Path existing = file.toAbsolutePath();
            while (!Files.exists(existing)) {
                existing = requireNonNull(existing.getParent());
            }
            boolean isFolder = Files.isDirectory(existing);
            if (isFolder == Files.exists(file) || !Files.isWritable(existing)) {
                String why = !Files.isWritable(existing)
                        ? " is not writable"
                        : isFolder ? " is a folder" : " is not a folder";
                throw new ConformanceException("cannot write " + file + ": " + existing + why);
            }
        }
    }

    /** Prints and writes the report, and gives the exit status. */
    int publish(Report results, PrintWriter out) {
        Expectations expectations = expectations();
        Report report = expect == null ? results : results.judgedBy(expectations);
        TextReport.print(report, out);
        write(json, () -> JsonReport.write(report));
        write(junit, () -> JUnitXml.write(report));
        write(html, () -> HtmlPage.write(List.of(report)));
        write(draft, () -> expectations.draft(report.results()));
        return report.problems().isEmpty() ? 0 : 1;
    }

    private static void write(@Nullable Path file, Supplier<String> text) {
        if (file != null) {
            TextFiles.write(file, text.get());
        }
    }
}
