package dev.cruller.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The findings to leave out. Each line of the file has a check, a kernel and a file, in which a star is any text. */
public final class Suppressions {
    public static final Suppressions NONE = new Suppressions("", List.of());

    private static final String FORMAT = "cruller-suppressions";
    private static final String VERSION = FORMAT + " 1";
    private static final String ABSENT = "-";
    private static final int MOST_BYTES = 4 << 20;

    private final String text;
    private final List<Rule> rules;

    record Rule(String check, String kernel, String file) {
        /** The narrowest rule for a finding. What a line cannot hold becomes a star. */
        static Rule matching(Finding finding) {
            String file = orAbsent(finding.place().file()).replaceAll("\\p{Cc}|\\s#|^#|^\\s|\\s$", "*");
            return new Rule(finding.check().toString(), orAbsent(finding.kernel()), file);
        }

        boolean matches(Finding finding) {
            return (check.equals("*") || check.equals(finding.check().toString()))
                    && Wildcards.match(kernel, orAbsent(finding.kernel()))
                    && Wildcards.match(file, orAbsent(finding.place().file()));
        }
    }

    private Suppressions(String text, List<Rule> rules) {
        this.text = text;
        this.rules = rules;
    }

    /** Reads a file, or throws a {@link ReportException} that names its bad line. */
    public static Suppressions read(Path file) {
        String text = textOf(file);
        List<String> lines = text.lines().toList();
        List<Rule> rules = new ArrayList<>();
        boolean begun = false;
        for (int i = 0; i < lines.size(); i++) {
            String line = content(lines.get(i));
            String[] fields = line.split("\\s+", 3);
            String where = file + ":" + (i + 1) + ": ";
            // Files that were joined end to end have several version lines.
            if (fields[0].equals(FORMAT)) {
                if (!String.join(" ", fields).equals(VERSION)) {
                    throw new ReportException(where + "this release reads only '" + VERSION + "'");
                }
                begun = true;
            } else if (!line.isEmpty()) {
                if (!begun) {
                    throw new ReportException(where + "a suppression file starts with the line '" + VERSION + "'");
                }
                rules.add(parse(fields, where));
            }
        }
        return new Suppressions(text, rules);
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

    /** A line without its comment. */
    private static String content(String line) {
        return line.replace('\u00a0', ' ').split("(^|\\s)#", 2)[0].strip();
    }

    private static Rule parse(String[] fields, String where) {
        if (fields.length < 3) {
            throw new ReportException(where + "expected a check, a kernel and a file, such as 'races sum *.cl'");
        }
        Check check = Check.named(fields[0]);
        if (check == null && !fields[0].equals("*")) {
            throw new ReportException(where + "there is no check '" + fields[0] + "'; there are " + Check.names());
        }
        return new Rule(check == null ? "*" : check.toString(), fields[1], fields[2]);
    }

    public boolean matches(Finding finding) {
        return rules.stream().anyMatch(rule -> rule.matches(finding));
    }

    /** What a file holds already, if it exists. */
    static Suppressions readIfPresent(Path file) {
        return Files.isRegularFile(file) ? read(file) : NONE;
    }

    /** The text of the file, followed by a line for each finding that it does not match yet. */
    byte[] extendedBy(List<Finding> findings) {
        String ending = text.contains("\r\n") ? "\r\n" : "\n";
        boolean isNew = text.lines().allMatch(line -> content(line).isEmpty());
        String old = isNew ? VERSION + ending + (text.isBlank() ? "# check  kernel  file" : text) : text;
        String added = findings.stream()
                .filter(finding -> !matches(finding))
                .map(Rule::matching)
                .map(rule -> rule.check() + "  " + rule.kernel() + "  " + rule.file() + ending)
                .distinct()
                .sorted()
                .collect(Collectors.joining());
        return (old + (old.endsWith("\n") ? "" : ending) + added).getBytes(UTF_8);
    }

    private static String orAbsent(String name) {
        return name.isEmpty() ? ABSENT : name;
    }
}
