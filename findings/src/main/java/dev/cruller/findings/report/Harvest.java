package dev.cruller.findings.report;

import dev.cruller.findings.Finding;
import dev.cruller.findings.FindingLog;
import dev.cruller.findings.coverage.Probes;
import dev.cruller.findings.files.ReportException;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** What some {@linkplain Journal journals} hold together. */
final class Harvest {
    final FindingLog findings = new FindingLog();
    final Map<Probes, long[]> tallies = new LinkedHashMap<>();
    private final Map<Journal.Mark, Integer> marks = new EnumMap<>(Journal.Mark.class);
    private int processes;

    /** @throws ReportException if another release wrote it */
    void read(Path journal) throws IOException {
        ByteBuffer in = ByteBuffer.wrap(Files.readAllBytes(journal));
        JournalCodec codec = new JournalCodec();
        processes++;
        try {
            if (in.getInt() != Journal.MAGIC || in.getInt() != Journal.VERSION) {
                throw new ReportException("the processes of this run use different releases of Cruller; use one");
            }
            while (in.hasRemaining()) {
                Object subject = codec.decode(JournalCodec.take(in, in.getInt()));
                int count = in.getInt();
                long[] counters = new long[count];
                JournalCodec.take(in, Long.BYTES * count).asLongBuffer().get(counters);
                add(subject, counters);
            }
        } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
            // The process is writing its last record, or was killed as it did. Those before it stand.
        }
    }

    private void add(Object subject, long[] counters) {
        switch (subject) {
            case Finding finding -> findings.add(finding.times(counters[0]));
            case Probes probes -> {
                long[] sums = tallies.computeIfAbsent(probes, _ -> new long[counters.length]);
                Arrays.setAll(sums, i -> sums[i] + counters[i]);
            }
            default -> marks.merge((Journal.Mark) subject, 1, Integer::sum);
        }
    }

    int processes() {
        return processes;
    }

    /** How many processes left a mark. */
    int count(Journal.Mark mark) {
        return marks.getOrDefault(mark, 0);
    }
}
