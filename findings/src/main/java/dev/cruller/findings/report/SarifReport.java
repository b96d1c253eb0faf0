package dev.cruller.findings.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.findings.files.WholeFiles;
import dev.cruller.findings.source.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The SARIF file, and beside it the folder with the texts that its results point into and the user does not have. */
record SarifReport(Path file, Repository repository) implements SharedReport.Format {
    private Path sources() {
        String name = file.getFileName() + ".sources";
        return WholeFiles.isStream(file) ? Path.of("cruller.sarif.sources") : file.resolveSibling(name);
    }

    @Override
    public List<String> write(Harvest harvest) throws IOException {
        Sarif sarif = new Sarif(repository.root(), repository.nameOf(sources().toAbsolutePath()));
        String text = sarif.text(harvest.findings.list(), harvest.count(Journal.Mark.ENDED) == harvest.processes());
        for (Map.Entry<String, byte[]> source : sarif.savedTexts().entrySet()) {
            ReportFiles.saveSource(sources(), source.getKey(), source.getValue());
        }
        WholeFiles.writeInTurn(file, text.getBytes(UTF_8));
        return List.of();
    }

    @Override
    public void remove() throws IOException {
        Files.deleteIfExists(WholeFiles.behindLinks(file));
        ReportFiles.removeSources(sources());
    }

    @Override
    public boolean showsFindings() {
        return true;
    }
}
