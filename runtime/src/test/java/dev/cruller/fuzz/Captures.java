package dev.cruller.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.Capture;
import dev.cruller.Context;
import dev.cruller.OpenClException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** Replays the stored capture with other manifests. The archive around them is the JDK's to parse. */
final class Captures {
    private static final String MANIFEST = "launch.properties";
    private static final Map<String, byte[]> ENTRIES = entries();

    private Captures() {}

    static List<byte[]> manifests() {
        // Without the profile, which is a format of its own.
        String plain = new String(ENTRIES.get(MANIFEST), UTF_8).replaceAll("profile=.*", "profile=");
        return List.of(
                ENTRIES.get(MANIFEST),
                plain.getBytes(UTF_8),
                (plain + "setting.check=all\nsetting.bounds=report\nblock.1=constant 4096 8 table\n").getBytes(UTF_8),
                plain.replaceAll("pointer (\\d+).*", "image $1 0 4272 4314 4337 2 2 1 1 2 4")
                        .getBytes(UTF_8),
                plain.replace("=buffer", "=svm")
                        .replace("local 8", "sampler 16")
                        .getBytes(UTF_8));
    }

    static void replay(byte[] manifest) {
        try {
            Path file = Files.createTempFile("fuzz", ".capture");
            try {
                write(file, manifest);
                replay(file);
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void replay(Path file) {
        try {
            Capture capture = Capture.read(file);
            try (Context context = Context.create(capture.settings().threads(2).timeLimit(Duration.ofMillis(200)))) {
                context.onFault(_ -> {});
                context.onFinding(_ -> {});
                capture.replay(capture.load(context));
            }
        } catch (OpenClException e) {
            Readers.assertExplained(e.getMessage());
        }
    }

    private static void write(Path file, byte[] manifest) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, byte[]> entry : ENTRIES.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getKey().equals(MANIFEST) ? manifest : entry.getValue());
            }
        }
    }

    private static Map<String, byte[]> entries() {
        String hex =
                new String(Samples.files("src/test/resources", "capture-v1.hex").getFirst(), UTF_8);
        Map<String, byte[]> entries = new LinkedHashMap<>();
        try (ZipInputStream zip =
                new ZipInputStream(new ByteArrayInputStream(HexFormat.of().parseHex(hex.replaceAll("\\s", ""))))) {
            for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
                entries.put(entry.getName(), zip.readAllBytes());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return entries;
    }
}
