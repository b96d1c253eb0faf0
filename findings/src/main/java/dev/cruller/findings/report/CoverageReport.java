package dev.cruller.findings.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.findings.GeneratedSource;
import dev.cruller.findings.coverage.Coverage;
import dev.cruller.findings.coverage.CoveragePage;
import dev.cruller.findings.coverage.CoverageRules;
import dev.cruller.findings.coverage.FileCoverage;
import dev.cruller.findings.coverage.Lcov;
import dev.cruller.findings.files.WholeFiles;
import dev.cruller.findings.source.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * The folder of coverage.
 *
 * @param summaries takes the totals, as a sentence
 */
record CoverageReport(Path folder, CoverageRules rules, Repository repository, Consumer<String> summaries)
        implements SharedReport.Format {
    Path tracefile() {
        return folder.resolve("lcov.info");
    }

    private Path page() {
        return folder.resolve("index.html");
    }

    private Path sources() {
        return folder.resolve("sources");
    }

    @Override
    public List<String> write(Harvest harvest) throws IOException {
        Coverage coverage = new Coverage(harvest.tallies, repository.kernelFiles(), rules);
        StringBuilder lcov = new StringBuilder();
        for (FileCoverage file : coverage.files()) {
            String path = file.source().generated() instanceof GeneratedSource source
                    ? repository.nameOf(ReportFiles.saveSource(sources(), source.fileName(), source.bytes()))
                    : file.name();
            lcov.append(Lcov.of(file, path));
        }
        WholeFiles.writeInTurn(tracefile(), lcov.toString().getBytes(UTF_8));
        WholeFiles.writeInTurn(page(), CoveragePage.of(coverage).getBytes(UTF_8));
        summaries.accept(coverage.summary());
        return coverage.shortfalls();
    }

    @Override
    public void remove() throws IOException {
        Files.deleteIfExists(tracefile());
        Files.deleteIfExists(page());
        ReportFiles.removeSources(sources());
    }

    @Override
    public boolean showsFindings() {
        return false;
    }
}
