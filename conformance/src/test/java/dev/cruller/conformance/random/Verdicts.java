package dev.cruller.conformance.random;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Results that peers have given, kept in a file. A line has a sample's name, a digest of it, and its result. */
final class Verdicts {
    private final Path file;
    private final Map<String, String> results = new HashMap<>();

    Verdicts(Path file) throws IOException {
        this.file = file;
        for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
            int last = line.lastIndexOf(' ');
            results.put(line.substring(0, last), line.substring(last + 1));
        }
    }

    /** Null if no peer has been asked about exactly this sample. */
    String on(Sample sample) {
        return results.get(key(sample));
    }

    void record(Sample sample, String result) throws IOException {
        results.put(key(sample), result);
        Files.writeString(file, key(sample) + " " + result + "\n", CREATE, APPEND);
    }

    private static String key(Sample sample) {
        return sample.name() + " " + Buffers.digest(List.of((sample.source() + sample.launches()).getBytes(UTF_8)));
    }
}
