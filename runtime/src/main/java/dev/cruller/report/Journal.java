package dev.cruller.report;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a process under {@code cruller exec} hands over what it finds. Each change is written at once, so a crash loses
 * nothing, and counters are overwritten in place, so the file does not grow with the length of the run.
 *
 * <p>Version 1 is the magic and the version, then records. A record is the length of its subject, the subject as {@link
 * JournalCodec} writes it, a count of counters, and the counters. Lengths and counts have 32 bits, counters 64.
 */
public final class Journal {
    /** Names the folder in which each process keeps a journal. */
    static final String VARIABLE = "CRULLER_JOURNAL";

    /** A file of this name in the folder asks for coverage. */
    static final String COUNT_MARK = "count";

    static final String SUFFIX = ".journal";
    static final int MAGIC = 0x43524a4c;
    static final int VERSION = 1;

    private static final @Nullable Journal OF_PROCESS = open(System.getenv(VARIABLE));

    /** Not a channel, which an interrupt of any thread would close. */
    private final RandomAccessFile file;

    private final boolean wantsCoverage;
    private final Map<Object, Slot> slots = new HashMap<>();
    private boolean broken;

    private record Slot(long position, ByteBuffer sums) {}

    Journal(File folder) throws IOException {
        wantsCoverage = new File(folder, COUNT_MARK).exists();
        file = new RandomAccessFile(
                new File(
                        folder,
                        System.nanoTime() + "-" + ProcessHandle.current().pid() + SUFFIX),
                "rw");
        file.writeLong((long) MAGIC << 32 | VERSION);
    }

    /** This process's journal, if it runs under {@code exec}. The first call tells that Cruller has been used. */
    public static @Nullable Journal ofProcess() {
        return OF_PROCESS;
    }

    private static @Nullable Journal open(@Nullable String folder) {
        try {
            return folder == null || folder.isEmpty() ? null : new Journal(new File(folder));
        } catch (IOException e) {
            complain(e);
            return null;
        }
    }

    public boolean wantsCoverage() {
        return wantsCoverage;
    }

    /** Says whether it was written. */
    boolean add(Finding finding) {
        return add(finding.key(), finding, new long[] {finding.count()});
    }

    void add(Probes probes, long[] counters) {
        add(probes, probes, counters);
    }

    private synchronized boolean add(Object key, Record subject, long[] counters) {
        try {
            if (!broken) {
                Slot slot = slots.get(key);
                if (slot == null) {
                    slot = append(subject, counters.length);
                    slots.put(key, slot);
                }
                for (int i = 0; i < counters.length; i++) {
                    slot.sums().putLong(Long.BYTES * i, slot.sums().getLong(Long.BYTES * i) + counters[i]);
                }
                file.seek(slot.position());
                file.write(slot.sums().array());
            }
        } catch (IOException e) {
            broken = true;
            complain(e);
        }
        return !broken;
    }

    private Slot append(Record subject, int counters) throws IOException {
        byte[] encoded = JournalCodec.encode(subject);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream record = new DataOutputStream(bytes);
        record.writeInt(encoded.length);
        record.write(encoded);
        record.writeInt(counters);
        file.seek(file.length());
        file.write(bytes.toByteArray());
        return new Slot(file.length(), ByteBuffer.allocate(Long.BYTES * counters));
    }

    private static void complain(IOException cause) {
        System.err.println("cruller: cannot pass findings on to `cruller exec`: " + cause.getMessage());
    }
}
