package dev.cruller.findings.report;

import dev.cruller.findings.Finding;
import dev.cruller.findings.FindingLog;
import dev.cruller.findings.Suppressions;
import dev.cruller.findings.files.LockFile;
import dev.cruller.findings.files.ReportException;
import dev.cruller.findings.files.WholeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds rules to a suppression file. It only ever grows, so processes need no more than to take turns at it. */
final class SuppressionWriter implements Destination {
    private final Path file;
    private final FindingLog findings = new FindingLog();

    /** Null if the file is written only at the end. */
    private final @Nullable InterimWrites progress;

    /** @param mayBeKilled whether the process is a user's program, and not one of Cruller's commands */
    SuppressionWriter(Path file, boolean mayBeKilled) {
        this.file = file;
        this.progress = mayBeKilled && !WholeFiles.isStream(file) ? new InterimWrites() : null;
        if (Files.isDirectory(file)) {
            throw new ReportException("cannot write " + file + ": it is a folder");
        }
        // Refuses now, and not after a long run, what will fail.
        inTurn(() -> Suppressions.readIfPresent(file));
    }

    @Override
    public void add(Finding finding) {
        if (findings.add(finding) == FindingLog.News.NEW_CAUSE && progress != null) {
            progress.advance(this::finish);
        }
    }

    @Override
    public List<String> finish() {
        inTurn(() -> {
            Suppressions known = WholeFiles.isStream(file) ? Suppressions.NONE : Suppressions.readIfPresent(file);
            WholeFiles.writeInTurn(file, known.extendedBy(findings.entries()));
        });
        return List.of();
    }

    private void inTurn(LockFile.Turn turn) {
        try {
            if (WholeFiles.isStream(file)) {
                turn.run();
            } else {
                ReportFiles.makeFolderOf(file);
                LockFile.guard(WholeFiles.behindLinks(file), turn);
            }
        } catch (IOException e) {
            throw new ReportException("write", file, e);
        }
    }
}
