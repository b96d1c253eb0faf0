package dev.cruller.backend.cache;

import dev.cruller.findings.files.WholeFiles;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The files of a cache. Any number of processes may use them at once, and may be killed at any point, with no lock: a
 * file appears by renaming, and one that is damaged all the same fails its checksum.
 *
 * <p>A file holds a CRC-32C of the rest, the length of its key, the whole key and the value. Its name is only a hash of
 * the key, so two keys with one name cost a miss and never give a wrong value.
 */
final class CacheFolder {
    /** How many values one key may have, such as the builds of one source with different headers. */
    static final int SLOTS = 6;

    private static final int HEADER = 2 * Integer.BYTES;
    private static final int BLOCK = 4096;

    /** This file has a byte for each block in use. Processes append to it, which spares them listing the folder. */
    private static final String TALLY = "tally";

    private record Listed(File file, long used, long blocks) {}

    private final File folder;
    private final long mostBlocks;

    CacheFolder(Path folder, long mostBytes) {
        this.folder = folder.toFile();
        mostBlocks = mostBytes / BLOCK;
    }

    /** The files that may hold values for a key. */
    List<File> slotsOf(byte[] key) {
        CRC32 low = new CRC32();
        CRC32C high = new CRC32C();
        low.update(key);
        high.update(key);
        String name = Long.toHexString(high.getValue() << Integer.SIZE | low.getValue());
        List<File> slots = new ArrayList<>();
        while (slots.size() < SLOTS) {
            slots.add(new File(folder, name + "-" + slots.size()));
        }
        return slots;
    }

    /** An empty slot, or else the one that has gone unused for longest. */
    File spareSlot(byte[] key) {
        File spare = null;
        long oldest = Long.MAX_VALUE;
        for (File slot : slotsOf(key)) {
            long used = slot.lastModified();
            if (used < oldest) {
                oldest = used;
                spare = slot;
            }
        }
        return Objects.requireNonNull(spare);
    }

    /** Where the value starts in what {@link #read} gives. */
    static int valueStart(byte[] key) {
        return HEADER + key.length;
    }

    /** The bytes of a file that is whole and has the key; otherwise null. A damaged file is deleted. */
    byte @Nullable [] read(File slot, byte[] key) {
        if (!slot.isFile()) {
            return null;
        }
        byte[] bytes;
        try (InputStream in = new FileInputStream(slot)) {
            bytes = slot.length() > mostBlocks * BLOCK ? new byte[0] : in.readAllBytes();
        } catch (IOException _) {
            return null;
        }
        ByteBuffer header = ByteBuffer.wrap(bytes);
        if (bytes.length < HEADER || header.getInt() != checksum(bytes)) {
            slot.delete();
            return null;
        }
        return header.getInt() == key.length && Arrays.equals(bytes, HEADER, valueStart(key), key, 0, key.length)
                ? bytes
                : null;
    }

    void noteUse(File slot) {
        slot.setLastModified(System.currentTimeMillis());
    }

    /** The bytes of a file. */
    static byte[] pack(byte[] key, byte[] value) {
        ByteBuffer file = ByteBuffer.allocate(Math.addExact(valueStart(key), value.length));
        file.putInt(0).putInt(key.length).put(key).put(value);
        return file.putInt(0, checksum(file.array())).array();
    }

    private static int checksum(byte[] file) {
        CRC32C crc = new CRC32C();
        crc.update(file, Integer.BYTES, file.length - Integer.BYTES);
        return (int) crc.getValue();
    }

    /** Leaves out a file that would take more than a quarter of the room. */
    void write(File slot, byte[] bytes) throws IOException {
        int blocks = Math.ceilDiv(bytes.length, BLOCK);
        if (blocks > mostBlocks / 4) {
            return;
        }
        File tally = new File(folder, TALLY);
        if (!tally.exists() || tally.length() + blocks > mostBlocks) {
            trim(tally);
        }
        // Counted first, so that the draft of a killed process is counted too.
        try (OutputStream out = new FileOutputStream(tally, true)) {
            out.write(new byte[blocks]);
        }
        WholeFiles.write(slot.toPath(), bytes);
    }

    /** Deletes the files that have gone unused for longest, until a quarter of the room is free. */
    private void trim(File tally) throws IOException {
        List<Listed> files = new ArrayList<>();
        long blocks = 0;
        for (File file : Objects.requireNonNullElse(folder.listFiles(), new File[0])) {
            if (!file.equals(tally)) {
                files.add(new Listed(file, file.lastModified(), Math.ceilDiv(file.length(), BLOCK)));
                blocks += files.getLast().blocks();
            }
        }
        files.sort((a, b) -> Long.compare(b.used(), a.used()));
        while (blocks > mostBlocks - mostBlocks / 4) {
            Listed oldest = files.removeLast();
            oldest.file().delete();
            blocks -= oldest.blocks();
        }
        try (RandomAccessFile out = new RandomAccessFile(tally, "rw")) {
            out.setLength(blocks);
        }
    }
}
