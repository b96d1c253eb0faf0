package dev.cruller.findings.report;

import dev.cruller.findings.Finding;
import dev.cruller.findings.coverage.Probes;
import dev.cruller.findings.files.FileNames;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a process hands what it finds to the others of its run. Each change is written at once, so a crash loses nothing.
 * Counters are overwritten in place, so the file does not grow with the length of the run. It is open only during a
 * write, since a host may close any descriptor and use its number for a file of its own.
 *
 * <p>The magic and the version come first, then records. A record is the length of its subject, the subject as {@link
 * JournalCodec} writes it, a count of counters, and the counters. Lengths and counts have 32 bits, counters 64.
 */
final class Journal {
    static final String SUFFIX = ".journal";
    static final int MAGIC = 0x43524a4c;
    static final int VERSION = 2;

    /** How far a process got. */
    enum Mark {
        /** It made a context with checks on. */
        WORKED,
        /** It ended in good order. */
        ENDED
    }

    @SuppressWarnings("ArrayRecordComponent") // Slots are never compared.
    private record Slot(long position, byte[] sums) {}

    private final File file;
    private final JournalCodec codec = new JournalCodec();
    private final Map<Object, Slot> slots = new HashMap<>();
    private long length;
    private @Nullable IOException failure;

    Journal(Path path) {
        file = FileNames.file(path);
        append(ByteBuffer.allocate(Long.BYTES).putInt(MAGIC).putInt(VERSION).array());
    }

    void add(Finding finding) {
        add(finding.key(), finding, finding.count());
    }

    void add(Probes probes, long[] counters) {
        add(probes, probes, counters);
    }

    void add(Mark mark) {
        if (!slots.containsKey(mark)) {
            add(mark, mark);
        }
    }

    /** Why it is incomplete; null if all was written. */
    @Nullable
    IOException failure() {
        return failure;
    }

    private void add(Object key, Object subject, long... counters) {
        Slot slot = slots.get(key);
        byte[] sums = slot == null ? new byte[Long.BYTES * counters.length] : slot.sums();
        LongBuffer view = ByteBuffer.wrap(sums).asLongBuffer();
        for (int i = 0; i < counters.length; i++) {
            view.put(i, view.get(i) + counters[i]);
        }
        if (slot != null) {
            write(slot.position(), sums);
            return;
        }
        byte[] encoded = codec.encode(subject);
        append(ByteBuffer.allocate(2 * Integer.BYTES + encoded.length + sums.length)
                .putInt(encoded.length)
                .put(encoded)
                .putInt(counters.length)
                .put(sums)
                .array());
        slots.put(key, new Slot(length - sums.length, sums));
    }

    private void append(byte[] bytes) {
        write(length, bytes);
        length += bytes.length;
    }

    private void write(long position, byte[] bytes) {
        if (failure == null && position > 0 && !file.exists()) {
            failure = new NoSuchFileException(file.toString());
        }
        if (failure == null) {
            // Not a channel, which an interrupt of the thread would close.
            try (RandomAccessFile out = new RandomAccessFile(file, "rw")) {
                out.seek(position);
                out.write(bytes);
            } catch (IOException e) {
                failure = e;
            }
        }
    }
}
