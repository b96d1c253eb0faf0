package dev.cruller.findings.report;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.cruller.findings.Finding;
import dev.cruller.findings.coverage.Probes;
import dev.cruller.findings.files.FileFailures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A process's side of a {@link Gathering}: it hands all that it finds to {@code cruller exec}. */
final class ExecLink implements Destination {
    private final Path folder;
    private final String name =
            System.nanoTime() + "-" + ProcessHandle.current().pid();
    private final Journal journal;
    private final boolean wantsCoverage;

    /** Mapped, so that it costs nothing to keep up and is still right after a crash. */
    private @Nullable ByteBuffer unended;

    private @Nullable String failure;

    ExecLink(Path folder) {
        this.folder = folder;
        this.wantsCoverage = Files.exists(folder.resolve(Gathering.COUNT_MARK));
        this.journal = new Journal(folder.resolve(name + Journal.SUFFIX));
        verify();
    }

    boolean wantsCoverage() {
        return wantsCoverage;
    }

    /** Whether all has been handed over so far. */
    boolean isWhole() {
        return failure == null;
    }

    @Override
    public void add(Finding finding) {
        journal.add(finding);
        verify();
    }

    @Override
    public void add(Probes probes, long[] counters) {
        if (wantsCoverage) {
            journal.add(probes, counters);
            verify();
        }
    }

    void add(Journal.Mark mark) {
        journal.add(mark);
        verify();
    }

    /** Changes the number of checked commands that have been enqueued and have not ended. */
    void countUnended(int change) {
        if (unended == null && failure == null) {
            mapCounter();
        }
        if (unended != null) {
            unended.putLong(0, unended.getLong(0) + change);
        }
    }

    private void mapCounter() {
        // An interrupt would close the channel.
        boolean wasInterrupted = Thread.interrupted();
        Path file = folder.resolve(name + Gathering.UNENDED_SUFFIX);
        try (FileChannel channel = FileChannel.open(Files.write(file, new byte[Long.BYTES]), READ, WRITE)) {
            unended = channel.map(FileChannel.MapMode.READ_WRITE, 0, Long.BYTES);
        } catch (IOException e) {
            fail(e);
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Fails the run for a reason that is no finding. */
    void addProblem(String problem) {
        try {
            Files.writeString(folder.resolve(name + ReportFiles.digest(problem) + Gathering.PROBLEM_SUFFIX), problem);
        } catch (IOException e) {
            fail(e);
        }
    }

    @Override
    public List<String> finish() {
        add(Journal.Mark.ENDED);
        return failure == null ? List.of() : List.of(failure);
    }

    private void verify() {
        if (journal.failure() instanceof IOException cause) {
            fail(cause);
        }
    }

    /** Deleting a file takes no room on the disk, so that is how the loss is told. */
    private void fail(IOException cause) {
        if (failure == null) {
            failure = "cannot pass findings on to `cruller exec`: " + FileFailures.reason(cause);
            folder.resolve(Gathering.INTACT_MARK).toFile().delete();
        }
    }
}
