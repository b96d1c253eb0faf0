package dev.cruller.findings;

import dev.cruller.findings.files.ReportException;
import dev.cruller.findings.files.Wildcards;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One line of a suppression file. In the check, the kernel and the file, a star is any text.
 *
 * @param object null for any
 * @param code the text of the source line; null for any
 */
record SuppressionRule(
        String check,
        String kernel,
        String file,
        @Nullable String object,
        @Nullable String code) {
    private static final String ABSENT = "-";
    private static final Pattern COMMENT = Pattern.compile("(^|\\s)#");
    private static final Pattern FIRST_DETAIL = Pattern.compile("\\s(?=(object|line)=)|" + COMMENT);
    private static final Pattern DETAIL = Pattern.compile("\\s*+(object|line)=\"((?:[^\"\\\\]++|\\\\.)*+)\"");

    /** The narrowest rule for one place of a finding. What the file's field cannot hold becomes a star. */
    static SuppressionRule naming(Finding finding, Place place) {
        return new SuppressionRule(
                finding.check().toString(),
                orAbsent(finding.kernel()).replaceAll("[\\s#]", "*"),
                orAbsent(place.file()).replaceAll("\\p{Cc}|\\s#|^#|^\\s|\\s$|\\s(?=(object|line)=)", "*"),
                finding.object().isEmpty() ? null : finding.object().replaceAll("\\p{Cc}", " "),
                place.code().isEmpty() ? null : place.code());
    }

    /** A line without its comment and its details. */
    static String headOf(String line, int version) {
        return (version == 1 ? COMMENT : FIRST_DETAIL).split(line, 2)[0].strip();
    }

    /** @param where starts the message of a {@link ReportException} */
    static SuppressionRule parse(String line, int version, String where) {
        String[] fields = headOf(line, version).split("\\s+", 3);
        if (fields.length < 3) {
            throw new ReportException(where + "expected a check, a kernel and a file, such as 'races sum *.cl'");
        }
        Check check = Check.named(fields[0]);
        if (check == null && !fields[0].equals("*")) {
            throw new ReportException(where + "there is no check '" + fields[0] + "'; there are " + Check.names());
        }
        Matcher start = FIRST_DETAIL.matcher(line);
        Map<String, String> details =
                version > 1 && start.find() ? details(line.substring(start.start()), where) : Map.of();
        return new SuppressionRule(
                check == null ? "*" : check.toString(),
                fields[1],
                fields[2],
                details.get("object"),
                details.get("line"));
    }

    private static Map<String, String> details(String text, String where) {
        Map<String, String> details = new HashMap<>();
        Matcher detail = DETAIL.matcher(text);
        int end = 0;
        while (detail.region(end, text.length()).lookingAt()) {
            details.put(detail.group(1), detail.group(2).replaceAll("\\\\(.)", "$1"));
            end = detail.end();
        }
        String rest = text.substring(end).strip();
        if (!rest.isEmpty() && !rest.startsWith("#")) {
            throw new ReportException(where + "expected object=\"...\" or line=\"...\", not '" + rest + "'");
        }
        return details;
    }

    boolean matches(Finding finding, Place place) {
        return (check.equals("*") || check.equals(finding.check().toString()))
                && Wildcards.match(kernel, orAbsent(finding.kernel()))
                && Wildcards.match(file, orAbsent(place.file()))
                && (object == null || isSame(object, finding.object()))
                && (code == null || isSame(code, place.code()));
    }

    /** Spacing does not count, so that a formatter may run over the source. */
    private static boolean isSame(String one, String other) {
        return one.equals(other) || squeezed(one).equals(squeezed(other));
    }

    private static String squeezed(String text) {
        return text.replaceAll("[\\h\\s\\p{Cc}]+", "");
    }

    /** The line, in the latest version. */
    @Override
    public String toString() {
        return check + "  " + kernel + "  " + file + detail("object", object) + detail("line", code);
    }

    private static String detail(String name, @Nullable String value) {
        return value == null ? "" : "  " + name + "=\"" + value.replaceAll("[\"\\\\]", "\\\\$0") + '"';
    }

    private static String orAbsent(String name) {
        return name.isEmpty() ? ABSENT : name;
    }
}
