package dev.cruller.load;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A slice of the load run. The properties {@code cruller.test.cycles} and {@code cruller.test.launches} make it longer. */
@Tag("slow")
class LoadTest {
    @Test
    void nothingGrowsUnderLoad() throws IOException, InterruptedException {
        Process load = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:NativeMemoryTracking=summary",
                        "-XX:+UseSerialGC",
                        "-Xmx256m",
                        "--add-modules=jdk.incubator.vector",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Load.class.getName(),
                        System.getProperty("cruller.test.cycles", "320"),
                        System.getProperty("cruller.test.launches", "16000"))
                .redirectErrorStream(true)
                .start();
        List<String> lines = new ArrayList<>();
        try (BufferedReader output = load.inputReader()) {
            for (String line; (line = output.readLine()) != null; ) {
                System.out.println(line);
                lines.add(line);
            }
        }
        assertEquals(0, load.waitFor(), String.join("\n", lines));
        List<String> rows = lines.subList(lines.size() - Load.ROUNDS, lines.size());
        for (Usage usage : Usage.values()) {
            long[] used = rows.stream()
                    .mapToLong(row -> Long.parseLong(row.split("\t", -1)[usage.ordinal()]))
                    .toArray();
            // The first rounds warm up. A leak raises the troughs too, which a late sweep does not.
            long early = Math.max(used[2], used[3]);
            long late = Math.min(used[Load.ROUNDS - 2], used[Load.ROUNDS - 1]);
            assertTrue(late - early <= usage.noise, usage + " grows: " + Arrays.toString(used));
        }
    }
}
