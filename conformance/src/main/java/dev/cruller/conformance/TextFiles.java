package dev.cruller.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cruller.findings.files.UserText;
import dev.cruller.findings.files.WholeFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads and writes whole UTF-8 files. */
public final class TextFiles {
    private TextFiles() {}

    /** The file's text, without any byte order mark. */
    public static String read(Path file) {
        try {
            return UserText.decode(Files.readAllBytes(file));
        } catch (IOException e) {
            throw ConformanceException.cannot("read", file, e);
        }
    }

    public static void write(Path file, String text) {
        try {
            Path folder = file.getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            WholeFiles.write(file, text.getBytes(UTF_8));
        } catch (IOException e) {
            throw ConformanceException.cannot("write", file, e);
        }
    }

    /** The text of a resource in the package of {@code owner}. */
    public static String resource(Class<?> owner, String name) {
        try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
