package dev.cruller.abi.icd;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;

/** Replaces files by renaming, so that a process which is using or loading one never sees half of it. */
final class FreshFiles {
    private FreshFiles() {}

    /** Leaves the file and its time alone if it has this text already. */
    static Path write(Path file, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), bytes)) {
            publish(Files.write(draftOf(file), bytes), file);
        }
        return file;
    }

    /** Only the holder of the installation's lock may write here. */
    static Path draftOf(Path file) {
        return file.resolveSibling(file.getFileName() + ".draft");
    }

    static void publish(Path draft, Path file) throws IOException {
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Whether a file exists and no input has changed since it was written. */
    static boolean isNewer(Path file, List<Path> inputs) throws IOException {
        if (!Files.exists(file)) {
            return false;
        }
        FileTime written = Files.getLastModifiedTime(file);
        for (Path input : inputs) {
            if (Files.getLastModifiedTime(input).compareTo(written) > 0) {
                return false;
            }
        }
        return true;
    }
}
