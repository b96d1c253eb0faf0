package dev.cruller.findings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.findings.files.ReportException;
import dev.cruller.findings.files.UserText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The findings to leave out. A version line says how the rules that follow it are read. */
public final class Suppressions {
    public static final Suppressions NONE = new Suppressions("", List.of(), 0);

    private static final String FORMAT = "cruller-suppressions";
    private static final int VERSION = 2;
    private static final String VERSION_LINE = FORMAT + " " + VERSION;
    private static final int MOST_BYTES = 4 << 20;

    private final String text;
    private final List<SuppressionRule> rules;

    /** The version that holds at the end of the text; zero if it names none. */
    private final int lastVersion;

    private Suppressions(String text, List<SuppressionRule> rules, int lastVersion) {
        this.text = text;
        this.rules = rules;
        this.lastVersion = lastVersion;
    }

    /** Reads a file, or throws a {@link ReportException} that names its bad line. */
    public static Suppressions read(Path file) {
        String text = textOf(file);
        List<String> lines = text.lines().toList();
        List<SuppressionRule> rules = new ArrayList<>();
        int version = 0;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).replace('\u00a0', ' ');
            String head = SuppressionRule.headOf(line, 1).replaceAll("\\s+", " ");
            String where = file + ":" + (i + 1) + ": ";
            // Files that were joined end to end have several version lines.
            if (head.equals(FORMAT) || head.startsWith(FORMAT + " ")) {
                if (!head.equals(FORMAT + " 1") && !head.equals(VERSION_LINE)) {
                    throw new ReportException(where + "this release reads only the versions 1 and " + VERSION);
                }
                version = head.equals(VERSION_LINE) ? VERSION : 1;
            } else if (!head.isEmpty()) {
                if (version == 0) {
                    throw new ReportException(where + "a suppression file starts with the line '" + VERSION_LINE + "'");
                }
                rules.add(SuppressionRule.parse(line, version, where));
            }
        }
        return new Suppressions(text, rules, version);
    }

    /** What a file holds already, if it exists. */
    public static Suppressions readIfPresent(Path file) {
        return Files.isRegularFile(file) ? read(file) : NONE;
    }

    private static String textOf(Path file) {
        try (InputStream input = Files.newInputStream(file)) {
            byte[] bytes = input.readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw new ReportException(file + " has more than the " + MOST_BYTES + " bytes of a suppression file");
            }
            return UserText.decode(bytes);
        } catch (IOException e) {
            throw new ReportException("read", file, e);
        }
    }

    /**
     * Which of a race's two accesses comes first is chance, and a new access that races with a known one is a new bug.
     * So rules that name lines must name all of a finding's lines.
     */
    public boolean matches(Finding finding) {
        return rules.stream().anyMatch(rule -> rule.code() == null && rule.matches(finding, finding.place()))
                || finding.faultyPlaces().stream().allMatch(place -> names(finding, place));
    }

    private boolean names(Finding finding, Place place) {
        return rules.stream().anyMatch(rule -> rule.matches(finding, place));
    }

    /**
     * The text of the file, followed by rules for the findings that it does not match yet.
     *
     * @throws ReportException if the result would be too long to read again
     */
    public byte[] extendedBy(List<Finding> findings) {
        String ending = text.contains("\r\n") ? "\r\n" : "\n";
        String added = findings.stream()
                .filter(finding -> !matches(finding))
                .flatMap(finding -> finding.faultyPlaces().stream()
                        .filter(place -> !names(finding, place))
                        .map(place -> SuppressionRule.naming(finding, place) + ending))
                .distinct()
                .sorted()
                .collect(Collectors.joining());
        String old = lastVersion == 0
                ? VERSION_LINE + ending + (text.isBlank() ? "# check  kernel  file  object  line" : text)
                : text;
        String switchOfVersion = lastVersion == 1 && !added.isEmpty() ? VERSION_LINE + ending : "";
        byte[] bytes = (old + (old.endsWith("\n") ? "" : ending) + switchOfVersion + added).getBytes(UTF_8);
        if (bytes.length > MOST_BYTES) {
            throw new ReportException("the suppressions would have more than " + MOST_BYTES + " bytes");
        }
        return bytes;
    }
}
