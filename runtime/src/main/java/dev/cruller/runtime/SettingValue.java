package dev.cruller.runtime;

import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;

import dev.cruller.runtime.profile.InvalidProfileException;
import dev.cruller.runtime.profile.Profile;
import dev.cruller.runtime.profile.Profiles;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text of one setting, and the ways to read it. Each throws a {@link ClException} that names the origin.
 *
 * @param origin the flag, property or variable that gave the text
 */
record SettingValue(String origin, String text) {
    boolean is(String word) {
        return text.equalsIgnoreCase(word);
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
    List<SettingValue> items() {
        List<SettingValue> items = new ArrayList<>();
        for (String item : text.split("[,\\s]+", -1)) {
            if (!item.isEmpty()) {
                items.add(new SettingValue(origin, item));
            }
        }
        return items;
    }

    Set<String> extensions() {
        List<String> names = new ArrayList<>();
        for (SettingValue item : items()) {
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

    List<Injection> injections() {
        List<Injection> injections = new ArrayList<>();
        for (SettingValue item : items()) {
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
            return Path.of(text).toAbsolutePath();
        } catch (InvalidPathException e) {
            throw bad("a path");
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
