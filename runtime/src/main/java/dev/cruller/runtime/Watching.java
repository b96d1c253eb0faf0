package dev.cruller.runtime;

import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;

import dev.cruller.report.Check;
import dev.cruller.report.Outputs;
import dev.cruller.report.Report;
import dev.cruller.report.ReportException;
import dev.cruller.report.Repository;
import dev.cruller.report.Suppressions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The settings that say what is checked, and where findings and coverage go.
 *
 * @param strict the checks whose warnings are errors
 * @param root what paths are relative to; null for the checkout around the working folder
 */
public record Watching(
        Set<Check> chosen,
        Set<Check> strict,
        Suppressions suppressions,
        Outputs outputs,
        @Nullable Path root) {
    static final Watching OFF = new Watching(Set.of(), Set.of(), Suppressions.NONE, Outputs.NONE, null);

    /** Whether a check is on. */
    public boolean has(Check check) {
        return chosen.contains(check) || strict.contains(check) || (check == Check.RACES && has(Check.EQUAL_WRITES));
    }

    /** Whether a check of the host's calls is on. */
    public boolean watchesHost() {
        return Arrays.stream(Check.values()).anyMatch(check -> check.watchesHost() && has(check));
    }

    /** Whether nothing is asked for. */
    public boolean isIdle() {
        return chosen.isEmpty() && strict.isEmpty() && outputs.isEmpty();
    }

    public Repository repository() {
        return Repository.at(root);
    }

    /** Where findings and counts go. It throws a {@link ClException} if the files cannot be written. */
    public Report report() {
        try {
            return Report.to(outputs, repository());
        } catch (ReportException e) {
            throw new ClException(CL_INVALID_VALUE, String.valueOf(e.getMessage()));
        }
    }

    Watching with(String name, SettingValue value) {
        return switch (name) {
            case "check" -> new Watching(checks(value), strict, suppressions, outputs, root);
            case "strict" -> new Watching(chosen, warnings(value), suppressions, outputs, root);
            case "suppress" -> new Watching(chosen, strict, suppressions(value), outputs, root);
            case "sarif" -> with(new Outputs(path(value), outputs.coverage(), outputs.suppressions()));
            case "coverage" -> with(new Outputs(outputs.sarif(), path(value), outputs.suppressions()));
            case "write-suppressions" -> with(new Outputs(outputs.sarif(), outputs.coverage(), path(value)));
            case "root" -> new Watching(chosen, strict, suppressions, outputs, folder(value));
            default -> throw new IllegalArgumentException(name);
        };
    }

    private Watching with(Outputs other) {
        return new Watching(chosen, strict, suppressions, other, root);
    }

    private static Set<Check> checks(SettingValue value) {
        Set<Check> checks = EnumSet.noneOf(Check.class);
        for (SettingValue item : value.is("off") ? List.<SettingValue>of() : value.items()) {
            boolean without = item.text().startsWith("-");
            Check check = Check.named(item.text().substring(without ? 1 : 0));
            if (item.is("all")) {
                checks.addAll(EnumSet.complementOf(EnumSet.of(Check.EQUAL_WRITES)));
            } else if (check == null) {
                throw item.bad("off, or a list of all, " + Check.names());
            } else if (!without) {
                checks.add(check);
            } else if (checks.isEmpty()) {
                throw item.bad("after what it is taken from, as in all," + item.text());
            } else {
                checks.remove(check);
            }
        }
        return checks;
    }

    private static Set<Check> warnings(SettingValue value) {
        Set<Check> checks = EnumSet.noneOf(Check.class);
        for (SettingValue item : value.is("off") ? List.<SettingValue>of() : value.items()) {
            checks.addAll(List.of(Set.of(Check.API), Set.of(Check.LEAKS), Set.of(Check.API, Check.LEAKS))
                    .get(item.oneOf("api", "leaks", "all")));
        }
        return checks;
    }

    private static Suppressions suppressions(SettingValue value) {
        try {
            return path(value) instanceof Path file ? Suppressions.read(file) : Suppressions.NONE;
        } catch (ReportException e) {
            throw new ClException(CL_INVALID_VALUE, value.origin() + ": " + e.getMessage());
        }
    }

    private static @Nullable Path path(SettingValue value) {
        return value.is("off") ? null : value.path();
    }

    private static Path folder(SettingValue value) {
        if (!Files.isDirectory(value.path())) {
            throw value.bad("a folder");
        }
        return value.path();
    }
}
