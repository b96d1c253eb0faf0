package dev.cruller.cli;

import dev.cruller.conformance.TextFiles;
import dev.cruller.conformance.report.HtmlPage;
import dev.cruller.conformance.report.JsonReport;
import dev.cruller.conformance.report.Report;
import dev.cruller.conformance.report.TextReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "compare", description = "List the tests on which platforms or runs differ.", sortOptions = false)
final class CompareCommand extends Subcommand {
    @Parameters(paramLabel = "REPORT", arity = "1..*", description = "A file written by --json.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--html", paramLabel = "FILE", description = "Write a page with a column for each report.")
    private @Nullable Path html;

    @Override
    public Integer call() {
        List<Report> reports = named(files.stream().map(JsonReport::read).toList());
        TextReport.printDifferences(reports, out());
        if (html != null) {
            TextFiles.write(html, HtmlPage.write(reports));
        }
        return 0;
    }

    /** Two runs on one platform have the same label, so they go by their files. */
    private List<Report> named(List<Report> reports) {
        if (reports.stream().map(Report::label).distinct().count() == reports.size()) {
            return reports;
        }
        return IntStream.range(0, reports.size())
                .mapToObj(i -> reports.get(i).labelled(files.get(i).toString()))
                .toList();
    }
}
