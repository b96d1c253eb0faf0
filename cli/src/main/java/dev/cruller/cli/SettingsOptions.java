package dev.cruller.cli;

import dev.cruller.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import picocli.CommandLine.Option;

/**
 * The flags that stand for settings. Each overrides the variable of the same name. Without {@code order}, the help would
 * list them as reflection happens to find them.
 */
final class SettingsOptions {
    private final Map<String, String> given = new LinkedHashMap<>();

    @Option(
            names = "--code",
            order = 1,
            paramLabel = "KIND",
            description = "Run kernels on auto (the default), scalar or vector code.")
    void code(String kind) {
        given.put("code", kind);
    }

    @Option(
            names = "--bounds",
            order = 2,
            paramLabel = "ACTION",
            description = "On an access out of bounds: fail (the default), or report it and go on.")
    void bounds(String action) {
        given.put("bounds", action);
    }

    @Option(names = "--threads", order = 3, paramLabel = "N", description = "The most threads that run one kernel.")
    void threads(String count) {
        given.put("threads", count);
    }

    @Option(
            names = "--hide",
            order = 4,
            paramLabel = "NAMES",
            description = "Do without these extensions and features.")
    void hide(String names) {
        given.put("hide", names);
    }

    @Option(
            names = "--device-type",
            order = 5,
            paramLabel = "TYPE",
            description = "Pose as a cpu (the default), gpu or accelerator.")
    void deviceType(String type) {
        given.put("device-type", type);
    }

    @Option(
            names = "--device-profile",
            order = 6,
            paramLabel = "PROFILE",
            description = "Pose as the device of a file, or as minimum-1.2, minimum-3.0, desktop-gpu or mobile-gpu.")
    void deviceProfile(String profile) {
        given.put("device-profile", profile);
    }

    @Option(
            names = "--schedule",
            order = 7,
            paramLabel = "SEED",
            description = "Shuffle commands, work-groups and work-items, by a number or at random.")
    void schedule(String seed) {
        given.put("schedule", seed);
    }

    @Option(
            names = "--inject",
            order = 8,
            paramLabel = "FAILURES",
            description = "Fail the Nth allocation, build, launch or run, as in allocation:3.")
    void inject(String failures) {
        given.put("inject", failures);
    }

    @Option(
            names = "--time-limit",
            order = 9,
            paramLabel = "TIME",
            description = "Stop a kernel after a time such as 10s.")
    void timeLimit(String time) {
        given.put("time-limit", time);
    }

    @Option(
            names = "--capture",
            order = 10,
            paramLabel = "FOLDER",
            description = "Save each failing launch there, for 'cruller run'.")
    void capture(String folder) {
        given.put("capture", folder);
    }

    @Option(
            names = "--check",
            order = 11,
            paramLabel = "CHECKS",
            description = "Turn on all checks, or a list such as races,unset or all,-leaks.")
    void check(String checks) {
        given.put("check", checks);
    }

    @Option(
            names = "--strict",
            order = 12,
            paramLabel = "CHECKS",
            description = "Make errors of these warnings: api, leaks or all.")
    void strict(String checks) {
        given.put("strict", checks);
    }

    @Option(
            names = "--suppress",
            order = 13,
            paramLabel = "FILE",
            description = "Leave out the findings that this file matches.")
    void suppress(String file) {
        given.put("suppress", file);
    }

    @Option(
            names = "--write-suppressions",
            order = 14,
            paramLabel = "FILE",
            description = "Add a line to this file for each kind of finding.")
    void writeSuppressions(String file) {
        given.put("write-suppressions", file);
    }

    @Option(names = "--sarif", order = 15, paramLabel = "FILE", description = "Also write the findings as SARIF.")
    void sarif(String file) {
        given.put("sarif", file);
    }

    @Option(
            names = "--coverage",
            order = 16,
            paramLabel = "FOLDER",
            description = "Write kernel coverage there, as lcov.info and index.html.")
    void coverage(String folder) {
        given.put("coverage", folder);
    }

    @Option(
            names = "--root",
            order = 17,
            paramLabel = "FOLDER",
            description = "What paths are relative to; the default is the Git checkout.")
    void root(String folder) {
        given.put("root", folder);
    }

    Settings settings() {
        return over(Settings.fromEnvironment());
    }

    Settings over(Settings base) {
        Settings settings = base;
        for (Map.Entry<String, String> setting : given.entrySet()) {
            settings = settings.with(setting.getKey(), setting.getValue());
        }
        return settings;
    }

    /** Passes the flags on to a child process, after checking them. It may work in another folder than this one. */
    void export(Map<String, String> environment) {
        settings();
        given.forEach((name, value) -> environment.put(variable(name), value));
        anchor(environment, "suppress", value -> !value.equalsIgnoreCase("off"));
        anchor(environment, "capture", value -> !value.equalsIgnoreCase("off"));
        anchor(environment, "trace", value -> !value.matches("(?i:off)|0|1|stderr"));
        anchor(environment, "device-profile", value -> Files.isRegularFile(Path.of(value)));
    }

    private static void anchor(Map<String, String> environment, String setting, Predicate<String> isPath) {
        String value = environment.getOrDefault(variable(setting), "").strip();
        if (!value.isEmpty() && isPath.test(value)) {
            environment.put(variable(setting), Path.of(value).toAbsolutePath().toString());
        }
    }

    private static String variable(String setting) {
        return "CRULLER_" + setting.toUpperCase(Locale.ROOT).replace('-', '_');
    }
}
