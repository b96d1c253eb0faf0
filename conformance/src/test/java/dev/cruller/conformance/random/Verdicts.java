package dev.cruller.conformance.random;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Answers, kept in a file that several processes may add to. A line has a sample's key, who answered, and the answer.
 * That is a peer in one file, and a way of Cruller's in another.
 */
final class Verdicts {
    private final Path file;
    private final Map<String, Map<String, Answer>> answers = new LinkedHashMap<>();

    Verdicts(Path file) throws IOException {
        this.file = file;
        for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
            String[] words = line.split(" ", 3);
            put(words[0], words[1], Answer.parse(words[2]));
        }
    }

    Set<String> keys() {
        return answers.keySet();
    }

    /** The answers for a {@link Sample#key}, by who gave them. */
    Map<String, Answer> on(String key) {
        return answers.getOrDefault(key, Map.of());
    }

    /** Takes an answer for each sample. */
    void record(List<Sample> samples, String who, List<Answer> given) throws IOException {
        StringBuilder lines = new StringBuilder();
        for (int i = 0; i < samples.size(); i++) {
            put(samples.get(i).key(), who, given.get(i));
            lines.append(samples.get(i).key() + " " + who + " " + given.get(i) + "\n");
        }
        Files.writeString(file, lines, CREATE, APPEND);
    }

    private void put(String key, String who, Answer answer) {
        answers.computeIfAbsent(key, _ -> new LinkedHashMap<>()).put(who, answer);
    }
}
