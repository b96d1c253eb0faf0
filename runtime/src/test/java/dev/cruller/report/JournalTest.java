package dev.cruller.report;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.report.LocatedSource.Position;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From what a process writes to the files that {@code exec} makes of it. */
class JournalTest {
    private static final SourceText TEXT = new SourceText("<b>.cl", true, List.of("if (a < b)", "  f();", "else g();"));
    private static final Probes PROBES = new Probes(
            List.of(new Position(TEXT, 1, 0), new Position(TEXT, 3, 0)),
            List.of(new Probes.Branch(new Position(TEXT, 1, 5), 0)));
    private static final Finding FINDING = Finding.ofHost(
            Check.ORDER,
            "k",
            new Place("h\u00f6st.c", 7, 0, "go();"),
            "a",
            "clashes",
            List.of(new Finding.Note(Place.NOWHERE, "with this")));

    @TempDir
    Path folder;

    private Path journal() throws IOException {
        Journal journal = new Journal(folder.toFile());
        for (int launch = 0; launch < 2; launch++) {
            journal.add(FINDING);
            journal.add(PROBES, new long[] {600, 1, 2, 3, 4, 5, 0, 0, 0, 0, 0, 0, 600, 0});
        }
        return folder.toFile().listFiles()[0].toPath();
    }

    private Report read(Path journal) throws IOException {
        Report report = new Report(new Outputs(null, folder.resolve("coverage"), null), Repository.at(folder));
        Gathering.read(journal, report);
        return report;
    }

    @Test
    void findingsAndCountsAddUp() throws IOException {
        Report report = read(journal());
        assertEquals(List.of(FINDING.times(2)), report.findings());
        report.write();
        assertEquals(
                "TN: SF:<b>.cl BRDA:1,0,0,1200 BRDA:1,0,1,0 BRF:2 BRH:1 DA:1,1200 DA:3,0 LF:2 LH:1 end_of_record",
                String.join(" ", Files.readAllLines(folder.resolve("coverage/lcov.info"))));
        String page = Files.readString(folder.resolve("coverage/index.html"));
        assertFalse(page.contains("<b>"), page);
        assertTrue(
                page.replaceAll("(<[^>]*>|\n)+", "|").contains("|1|1,200|1,200 / 0|2|4|6|8|10|if (a &lt; b)|"), page);
    }

    @Test
    void theFirstVersionKeepsItsBytes() throws IOException {
        try (InputStream sample = getClass().getResourceAsStream("journal-v1.hex")) {
            assertEquals(
                    new String(sample.readAllBytes(), US_ASCII).replaceAll("\\s", ""),
                    HexFormat.of().formatHex(Files.readAllBytes(journal())));
        }
    }

    @Test
    void aProcessThatWasKilledLosesOnlyItsLastRecord() throws IOException {
        Path journal = journal();
        byte[] whole = Files.readAllBytes(journal);
        int found = 0;
        for (int length = 0; length < whole.length; length++) {
            Report report = read(Files.write(journal, Arrays.copyOf(whole, length)));
            assertTrue(report.coverage().isEmpty() && report.findings().size() >= found);
            found = report.findings().size();
        }
        assertEquals(1, found);
    }
}
