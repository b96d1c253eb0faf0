package dev.cruller.abi.icd;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;

/** Replaces files by renaming, so that a process which is using or loading one never sees half of it. */
final class FreshFiles {
    private FreshFiles() {}

    static void write(Path file, String text) throws IOException {
        write(file, text.getBytes(UTF_8));
    }

    /** Leaves the file and its time alone if it has these bytes already. */
    static void write(Path file, byte[] bytes) throws IOException {
        if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), bytes)) {
            publish(Files.write(draftOf(file), bytes), file);
        }
    }

    /** Only the holder of the installation's lock may write here. */
    static Path draftOf(Path file) {
        return file.resolveSibling(file.getFileName() + ".draft");
    }

    static void publish(Path draft, Path file) throws IOException {
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
