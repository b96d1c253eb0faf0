package dev.cruller.runtime.settings;

import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;

import dev.cruller.backend.launch.CodeKind;
import dev.cruller.findings.Suppressions;
import dev.cruller.findings.coverage.CoverageRules;
import dev.cruller.findings.files.FileNames;
import dev.cruller.findings.files.ReportException;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.Extensions;
import dev.cruller.runtime.profile.InvalidProfileException;
import dev.cruller.runtime.profile.Profile;
import dev.cruller.runtime.profile.Profiles;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The text of one setting, and the ways to read it. Each throws a {@link ClException} that names the origin.
 *
 * @param origin the flag, property or variable that gave the text
 */
record SettingText(String origin, String text) {
    boolean is(String word) {
        return text.equalsIgnoreCase(word);
    }

    boolean isOff() {
        return is("off");
    }

    /** The place of the text among some words. */
    int oneOf(String... words) {
        for (int i = 0; i < words.length; i++) {
            if (is(words[i])) {
                return i;
            }
        }
        List<String> others = List.of(words).subList(0, words.length - 1);
        throw bad(String.join(", ", others) + " or " + words[words.length - 1]);
    }

    long number(long least, long most, String expected) {
        try {
            long number = Long.parseLong(text);
            if (number >= least && number <= most) {
                return number;
            }
        } catch (NumberFormatException e) {
            throw bad(expected);
        }
        throw bad(expected);
    }

    /** The words of a list, which commas or spaces separate. */
    List<SettingText> items() {
        List<SettingText> items = new ArrayList<>();
        for (String item : text.split("[,\\s]+", -1)) {
            if (!item.isEmpty()) {
                items.add(new SettingText(origin, item));
            }
        }
        return items;
    }

    Set<String> extensions() {
        List<String> names = new ArrayList<>();
        for (SettingText item : items()) {
            if (!Extensions.ALL.has(item.text)) {
                throw item.bad("a list of the device's extensions and features");
            }
            names.add(item.text);
        }
        return Set.copyOf(names);
    }

    Duration duration() {
        Matcher parts =
                Pattern.compile("(\\d{1,10}(?:\\.\\d{1,9})?) ?(ms|s|m|h|)").matcher(text);
        if (!parts.matches() || new BigDecimal(parts.group(1)).signum() == 0) {
            throw bad("off, or a time such as 500ms, 10s, 2m or 1h");
        }
        long unit =
                switch (parts.group(2)) {
                    case "ms" -> 1;
                    case "m" -> 60_000;
                    case "h" -> 3_600_000;
                    default -> 1000;
                };
        BigDecimal millis = new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unit));
        return Duration.ofMillis(millis.setScale(0, RoundingMode.UP).longValue());
    }

    long bytes() {
        Matcher parts = Pattern.compile("(\\d{1,9}) ?([kmg]?)").matcher(isOff() ? "0" : text.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw bad("off, or a size such as 512k, 64m or 2g");
        }
        return Long.parseLong(parts.group(1))
                << (parts.group(2).isEmpty() ? 0 : 10 * (1 + "kmg".indexOf(parts.group(2))));
    }

    List<Injection> injections() {
        List<Injection> injections = new ArrayList<>();
        for (SettingText item : isOff() ? List.<SettingText>of() : items()) {
            Matcher parts = Pattern.compile("(allocation|build|launch|run):([1-9]\\d{0,17})(\\+?)")
                    .matcher(item.text);
            if (!parts.matches()) {
                throw item.bad("off, or a list of allocation:N, build:N, launch:N and run:N, where N counts from 1");
            }
            Injection.Step step = Injection.Step.valueOf(parts.group(1).toUpperCase(Locale.ROOT));
            injections.add(new Injection(
                    step, Long.parseLong(parts.group(2)), !parts.group(3).isEmpty()));
        }
        return List.copyOf(injections);
    }

    /** An absolute path, since a host may change its working directory. */
    Path path() {
        try {
            Path path = FileNames.absolute(text);
            if (FileNames.isWritable(path)) {
                return path;
            }
        } catch (InvalidPathException _) {
            // Told below.
        }
        throw bad("a path, and one beyond ASCII needs a UTF-8 locale such as LC_ALL=C.UTF-8");
    }

    Path folder() {
        if (!Files.isDirectory(path())) {
            throw bad("a folder");
        }
        return path();
    }

    /** Only commas separate them, since a path may hold a space. */
    List<String> patterns() {
        return isOff()
                ? List.of()
                : Stream.of(text.split(",", -1))
                        .map(pattern -> pattern.strip().replaceFirst("^\\./", ""))
                        .filter(pattern -> !pattern.isEmpty())
                        .toList();
    }

    CoverageRules.Minimum minimum() {
        String percent = "(100(?:\\.0+)?|\\d{1,2}(?:\\.\\d+)?) ?%?";
        Matcher parts = Pattern.compile(percent + "(?:, ?" + percent + ")?").matcher(isOff() ? "0" : text);
        if (!parts.matches()) {
            throw bad("off, a percentage of lines such as 90, or of lines and branches such as 90,75");
        }
        return new CoverageRules.Minimum(
                Double.parseDouble(parts.group(1)), parts.group(2) == null ? 0 : Double.parseDouble(parts.group(2)));
    }

    Optional<CodeKind> codeKind() {
        int choice = oneOf("auto", "scalar", "vector");
        return choice == 0 ? Optional.empty() : Optional.of(CodeKind.values()[choice - 1]);
    }

    OptionalLong seed() {
        if (isOff()) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(
                is("random")
                        ? ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE)
                        : number(Long.MIN_VALUE, Long.MAX_VALUE, "off, random or a whole number"));
    }

    Suppressions suppressions() {
        try {
            return isOff() ? Suppressions.NONE : Suppressions.read(path());
        } catch (ReportException e) {
            throw new ClException(CL_INVALID_VALUE, origin + ": " + e.getMessage());
        }
    }

    Profile profile() {
        try {
            return Profiles.load(text, Extensions.ALL);
        } catch (InvalidProfileException e) {
            throw new ClException(CL_INVALID_VALUE, origin + ": " + e.getMessage());
        }
    }

    ClException bad(String expected) {
        return new ClException(CL_INVALID_VALUE, origin + " is '" + text + "', but must be " + expected);
    }
}
