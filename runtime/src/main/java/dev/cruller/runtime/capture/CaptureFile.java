package dev.cruller.runtime.capture;

import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.cruller.findings.files.FileFailures;
import dev.cruller.findings.files.FileNames;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.Extensions;
import dev.cruller.runtime.profile.InvalidProfileException;
import dev.cruller.runtime.profile.Profiles;
import dev.cruller.runtime.program.Binary;
import dev.cruller.runtime.program.InvalidBinaryException;
import dev.cruller.runtime.settings.SettingValues;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A capture on disk: a ZIP archive of the manifest, the program's binary, and the contents of each block. The contents
 * stay in the file until a replay has made room for them.
 */
public record CaptureFile(Path path, Manifest manifest, Binary binary) {
    static final String SUFFIX = ".capture";

    private static final String MANIFEST = "launch.properties";
    private static final String PROGRAM = "program.bin";
    private static final int LARGEST_MANIFEST = 16 << 20;
    private static final int LARGEST_PROGRAM = 128 << 20;
    private static final int CHUNK = 64 << 10;

    /** Reads an entry. */
    private interface Reading<T> {
        T from(InputStream entry) throws IOException;
    }

    /** The contents of a block, and where each run of bytes that have a value starts and ends; null if all have one. */
    record Contents(MemorySegment bytes, @Nullable List<Long> setRuns) {}

    /**
     * Reads all but the contents.
     *
     * @throws ClException if the file is missing, damaged or no capture
     */
    public static CaptureFile read(Path path) {
        try (ZipFile zip = new ZipFile(FileNames.file(path))) {
            String text =
                    new String(read(zip, MANIFEST, in -> in.readNBytes(LARGEST_MANIFEST)), StandardCharsets.UTF_8);
            return new CaptureFile(
                    path,
                    ManifestText.parse(text),
                    Binary.decode(read(zip, PROGRAM, in -> in.readNBytes(LARGEST_PROGRAM))));
        } catch (IOException | InvalidBinaryException | IllegalArgumentException e) {
            throw refusal(path, e);
        }
    }

    /** Fills each block that has a place, and hands over its runs of bytes that had a value. */
    public void load(List<@Nullable MemorySegment> places, Consumer<MemorySegment> set) {
        try (ZipFile zip = new ZipFile(FileNames.file(path))) {
            for (int i = 0; i < places.size(); i++) {
                if (!(places.get(i) instanceof MemorySegment place)
                        || manifest.blocks().get(i).kind() == Manifest.Block.Kind.CONSTANT) {
                    continue;
                }
                read(zip, contentsName(i), in -> fill(place, in));
                if (zip.getEntry(runsName(i)) == null) {
                    set.accept(place);
                } else {
                    read(zip, runsName(i), in -> readRuns(place, in, set));
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            throw refusal(path, e);
        }
    }

    private static MemorySegment fill(MemorySegment place, InputStream in) throws IOException {
        DataInputStream data = new DataInputStream(in);
        byte[] chunk = new byte[CHUNK];
        for (long at = 0; at < place.byteSize(); at += CHUNK) {
            int length = (int) Math.min(CHUNK, place.byteSize() - at);
            data.readFully(chunk, 0, length);
            MemorySegment.copy(chunk, 0, place, JAVA_BYTE, at, length);
        }
        return place;
    }

    private static MemorySegment readRuns(MemorySegment place, InputStream in, Consumer<MemorySegment> set)
            throws IOException {
        DataInputStream data = new DataInputStream(in);
        long end = 0;
        for (long left = data.readLong() / 2; left > 0; left--) {
            long previous = end;
            long start = data.readLong();
            end = data.readLong();
            if (start < previous || end <= start || end > place.byteSize()) {
                throw new IOException("a run of set bytes is out of place");
            }
            set.accept(place.asSlice(start, end - start));
        }
        return place;
    }

    /** {@link ZipFile} does not compare checksums itself. */
    private static <T> T read(ZipFile zip, String name, Reading<T> reading) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw new IOException("it has no " + name);
        }
        try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            T result = reading.from(in);
            if (in.read() >= 0) {
                throw new IOException("its " + name + " is too large");
            }
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw new IOException("its " + name + " is damaged");
            }
            return result;
        }
    }

    /** Writes a capture, and leaves the stream open. The contents of a constant are ignored. */
    static void write(OutputStream out, Manifest manifest, Binary binary, List<Contents> contents) throws IOException {
        ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(out));
        zip.setLevel(Deflater.BEST_SPEED);
        zip.putNextEntry(new ZipEntry(MANIFEST));
        zip.write(ManifestText.format(manifest, binary.version()).getBytes(StandardCharsets.UTF_8));
        zip.putNextEntry(new ZipEntry(PROGRAM));
        zip.write(binary.encode());
        for (int i = 0; i < contents.size(); i++) {
            if (manifest.blocks().get(i).kind() != Manifest.Block.Kind.CONSTANT) {
                write(zip, i, contents.get(i));
            }
        }
        zip.finish();
        zip.flush();
    }

    private static void write(ZipOutputStream zip, int block, Contents contents) throws IOException {
        MemorySegment bytes = contents.bytes();
        zip.putNextEntry(new ZipEntry(contentsName(block)));
        for (long at = 0; at < bytes.byteSize(); at += CHUNK) {
            zip.write(bytes.asSlice(at, Math.min(CHUNK, bytes.byteSize() - at)).toArray(JAVA_BYTE));
        }
        if (contents.setRuns() instanceof List<Long> bounds) {
            zip.putNextEntry(new ZipEntry(runsName(block)));
            DataOutputStream data = new DataOutputStream(new BufferedOutputStream(zip));
            data.writeLong(bounds.size());
            for (long bound : bounds) {
                data.writeLong(bound);
            }
            data.flush();
        }
    }

    /** The settings of the launch, changed by those of this process. */
    public SettingValues settings() {
        SettingValues settings = SettingValues.defaults();
        try {
            for (Map.Entry<String, String> setting : manifest.settings().entrySet()) {
                settings = settings.with(setting.getKey(), setting.getValue());
            }
            if (!manifest.profile().isEmpty()) {
                settings = settings.with(Profiles.parse("its profile", manifest.profile(), Extensions.ALL));
            }
        } catch (ClException | InvalidProfileException e) {
            throw refusal(path, e);
        }
        return settings.withEnvironment();
    }

    private static String contentsName(int block) {
        return "block-" + block + ".bin";
    }

    private static String runsName(int block) {
        return "block-" + block + ".set";
    }

    private static ClException refusal(Path path, Exception cause) {
        String why =
                switch (cause) {
                    case ZipException _, EOFException _, IllegalArgumentException _ ->
                        "it is damaged, cut short or no capture";
                    case IOException failure -> FileFailures.reason(failure);
                    default -> cause.getMessage();
                };
        return new ClException(CL_INVALID_VALUE, "cannot replay " + path + ": " + why, null, cause);
    }
}
