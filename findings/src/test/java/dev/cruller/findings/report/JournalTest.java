package dev.cruller.findings.report;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.findings.Place;
import dev.cruller.findings.coverage.Probes;
import dev.cruller.findings.source.LocatedSource.Position;
import dev.cruller.findings.source.SourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From what a process writes to what the others read. */
class JournalTest {
    private static final SourceText TEXT =
            new SourceText("<source>", false, List.of("if (a < b)", "  f();", "else g();"));
    private static final Probes PROBES = new Probes(
            List.of(new Position(TEXT, 1, 0)),
            List.of(new Probes.Branch(new Position(TEXT, 1, 5), 0)),
            List.of(new Probes.Function("k", new Position(TEXT, 1, 0), 3)));
    private static final Finding FINDING = Finding.ofHost(
            Check.ORDER,
            "k",
            new Place("h\u00f6st.c", 7, 0, "go();"),
            "a",
            "clashes",
            List.of(new Finding.Note(TEXT.place(2, 3), "with this", true), new Finding.Note(Place.NOWHERE, "so")));

    @TempDir
    Path folder;

    private Path journal() {
        Path file = folder.resolve("1.journal");
        Journal journal = new Journal(file);
        for (int launch = 0; launch < 2; launch++) {
            journal.add(FINDING);
            journal.add(PROBES, new long[] {600, 1, 2, 3, 4, 5, 600, 0, 7});
        }
        return file;
    }

    private static Harvest read(Path journal) throws IOException {
        Harvest harvest = new Harvest();
        harvest.read(journal);
        return harvest;
    }

    @Test
    void findingsAndCountsAddUp() throws IOException {
        Harvest harvest = read(journal());
        assertEquals(List.of(FINDING.times(2)), harvest.findings.list());
        assertArrayEquals(new long[] {1200, 2, 4, 6, 8, 10, 1200, 0, 14}, harvest.tallies.get(PROBES));
    }

    @Test
    void aProcessThatWasKilledLosesOnlyItsLastRecord() throws IOException {
        Path journal = journal();
        byte[] whole = Files.readAllBytes(journal);
        int found = 0;
        for (int length = 0; length < whole.length; length++) {
            Harvest harvest = read(Files.write(journal, Arrays.copyOf(whole, length)));
            assertTrue(harvest.tallies.isEmpty() && harvest.findings.list().size() >= found);
            found = harvest.findings.list().size();
        }
        assertEquals(1, found);
    }

    @Test
    void aJournalThatWasTakenAwayIsAFailure() throws IOException {
        Path file = folder.resolve("1.journal");
        Journal journal = new Journal(file);
        Files.delete(file);
        journal.add(FINDING);
        assertNotNull(journal.failure());
    }
}
