package dev.cruller.cli;

import dev.cruller.conformance.report.JsonReport;
import dev.cruller.conformance.report.Report;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "merge",
        description = "Join the JSON reports of a run's shards, and judge the whole.",
        sortOptions = false)
final class MergeCommand extends Subcommand {
    @Parameters(paramLabel = "REPORT", arity = "1..*", description = "A file written by --json.")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private ReportOptions reports = new ReportOptions();

    @Override
    public Integer call() {
        Map<String, Report> shards = new LinkedHashMap<>();
        files.forEach(file -> shards.put(file.toString(), JsonReport.read(file)));
        return reports.publish(Report.merge(shards), out());
    }
}
