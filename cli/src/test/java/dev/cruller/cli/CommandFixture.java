package dev.cruller.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** A folder for each test's kernels and data. */
abstract class CommandFixture {
    @TempDir
    Path folder;

    final Path source(String text) {
        try {
            return Files.writeString(folder.resolve("k.cl"), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    final Result run(String kernel, String... arguments) {
        return Result.of(Stream.concat(Stream.of("run", source(kernel)), Arrays.stream(arguments))
                .toArray());
    }

    /** Gives a buffer to a kernel that leaves it as it is. */
    final Result echo(String type, String value, String... more) {
        String[] arguments = Stream.concat(Stream.of("--global", "3", "a=" + value), Arrays.stream(more))
                .toArray(String[]::new);
        return run("typedef struct { char c; float f; } pair; kernel void k(global " + type + " *a) {}", arguments);
    }
}
