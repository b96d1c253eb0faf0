package dev.cruller.runtime.settings;

import dev.cruller.backend.launch.CodeKind;
import dev.cruller.findings.Check;
import dev.cruller.findings.Suppressions;
import dev.cruller.findings.coverage.CoverageRules;
import dev.cruller.findings.files.FileNames;
import dev.cruller.runtime.profile.DeviceType;
import dev.cruller.runtime.profile.Profile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The one table of settings. The row {@code a-b} gives the flag {@code --a-b} with its help, the property {@code
 * cruller.a-b}, the variable {@code CRULLER_A_B} and the name for Java's {@code Settings.with}.
 *
 * @param <T> what its text is read as
 */
public final class Setting<T> {
    /** What a setting is about. */
    public enum Topic {
        /** How a launch goes. A capture keeps these, so none may name a file. */
        LAUNCH,
        /** The rest of what the device is and does. */
        DEVICE,
        /** What is checked, and what fails a run. */
        CHECKS,
        /** The files that a run writes. {@code exec} writes them once, for all its processes. */
        REPORTS,
        /** Only for the C API. */
        HOSTS,
        /** For a process that none of Cruller's commands has started, so it has no flag. */
        PROCESS
    }

    private static final int MOST_THREADS = 1024;
    private static final List<Setting<?>> TABLE = new ArrayList<>();

    public static final Setting<Optional<CodeKind>> CODE = new Setting<>(
            "code",
            Topic.LAUNCH,
            "KIND",
            "Run kernels on auto (the default), scalar or vector code.",
            Optional.empty(),
            SettingText::codeKind);
    public static final Setting<Boolean> BOUNDS = new Setting<>(
            "bounds",
            Topic.LAUNCH,
            "ACTION",
            "On an access out of bounds: fail (the default), or report it and go on.",
            false,
            value -> value.oneOf("fail", "report") == 1);
    public static final Setting<Boolean> PRECISION = new Setting<>(
            "precision",
            Topic.LAUNCH,
            "MODE",
            "Compute with the best precision (the default), or the worst that a device may have.",
            false,
            value -> value.oneOf("best", "worst") == 1);
    public static final Setting<Integer> THREADS = new Setting<>(
            "threads",
            Topic.LAUNCH,
            "N",
            "The most threads that run one kernel.",
            Runtime.getRuntime().availableProcessors(),
            value -> (int) value.number(1, MOST_THREADS, "a whole number from 1 to " + MOST_THREADS));
    public static final Setting<Set<String>> HIDE = new Setting<>(
            "hide",
            Topic.LAUNCH,
            "NAMES",
            "Do without these extensions and features.",
            Set.of(),
            SettingText::extensions);
    public static final Setting<Optional<DeviceType>> DEVICE_TYPE = new Setting<>(
            "device-type",
            Topic.LAUNCH,
            "TYPE",
            "Pose as a cpu (the default), gpu or accelerator.",
            Optional.empty(),
            value -> Optional.of(DeviceType.values()[value.oneOf("cpu", "gpu", "accelerator")]));
    public static final Setting<Profile> DEVICE_PROFILE = new Setting<>(
                    "device-profile",
                    Topic.DEVICE,
                    "PROFILE",
                    "Pose as the device of a file, or as minimum-1.2, minimum-3.0, desktop-gpu or mobile-gpu.",
                    Profile.OWN,
                    value -> value.isOff() ? Profile.OWN : value.profile())
            .isPathIf(text -> Files.isRegularFile(FileNames.absolute(text)));
    public static final Setting<OptionalLong> SCHEDULE = new Setting<>(
            "schedule",
            Topic.LAUNCH,
            "SEED",
            "Shuffle commands, work-groups and work-items, by a number or at random.",
            OptionalLong.empty(),
            SettingText::seed);
    public static final Setting<List<Injection>> INJECT = new Setting<>(
            "inject",
            Topic.DEVICE,
            "FAILURES",
            "Fail the Nth allocation, build, launch or run, as in allocation:3.",
            List.of(),
            SettingText::injections);
    public static final Setting<Optional<Duration>> TIME_LIMIT = new Setting<>(
            "time-limit",
            Topic.LAUNCH,
            "TIME",
            "Stop a kernel after a time such as 10s.",
            Optional.empty(),
            value -> value.isOff() ? Optional.empty() : Optional.of(value.duration()));
    public static final Setting<Optional<Path>> CAPTURE =
            path("capture", Topic.DEVICE, "FOLDER", "Save each failing launch there, for 'cruller run'.");
    public static final Setting<Long> KEEP_LAUNCHES = new Setting<>(
            "keep-launches",
            Topic.CHECKS,
            "SIZE",
            "The memory for copies of a test's launches, which explain a failed assertion: 64m (the default), or off.",
            64L << 20,
            SettingText::bytes);
    public static final Setting<Optional<Path>> DEBUGGER = path(
            "debugger",
            Topic.DEVICE,
            "SOCKET",
            "Wait for a debugger to attach at this Unix socket, and offer it each launch.");
    public static final Setting<Long> CACHE = new Setting<>(
            "cache",
            Topic.DEVICE,
            "SIZE",
            "The room on disk for built kernels, which later runs find: 512m (the default), or off.",
            512L << 20,
            SettingText::bytes);
    public static final Setting<Set<Check>> CHECK = new Setting<>(
            "check",
            Topic.CHECKS,
            "CHECKS",
            "Turn on all checks, or a list such as races,unset or all,-leaks.",
            Set.of(),
            CheckLists::chosen);
    public static final Setting<CheckLists.Strictness> STRICT = new Setting<>(
            "strict",
            Topic.CHECKS,
            "CHECKS",
            "Make errors of the warnings of these checks, such as api,leaks or all.",
            CheckLists.Strictness.NONE,
            CheckLists::strict);
    public static final Setting<Suppressions> SUPPRESS = new Setting<>(
                    "suppress",
                    Topic.CHECKS,
                    "FILE",
                    "Leave out the findings that this file matches.",
                    Suppressions.NONE,
                    SettingText::suppressions)
            .isPathIf(_ -> true);
    public static final Setting<Integer> EXIT_STATUS = new Setting<>(
            "exit-status",
            Topic.PROCESS,
            "N",
            "What a program that runs without exec ends with after an error: 1 (the default) to 255, or off.",
            1,
            value -> value.isOff() ? 0 : (int) value.number(0, 255, "off, or a whole number from 0 to 255"));
    public static final Setting<Boolean> REAL_DEVICE = new Setting<>(
            "real-device",
            Topic.PROCESS,
            "BOOLEAN",
            "With true, a binding's @CrullerTest runs on the machine's own device, unchecked.",
            false,
            value -> value.oneOf("false", "true") == 1);
    public static final Setting<Optional<Path>> WRITE_SUPPRESSIONS =
            path("write-suppressions", Topic.REPORTS, "FILE", "Add a line to this file for each finding.");
    public static final Setting<Optional<Path>> SARIF =
            path("sarif", Topic.REPORTS, "FILE", "Also write the findings as SARIF.");
    public static final Setting<Optional<Path>> COVERAGE =
            path("coverage", Topic.REPORTS, "FOLDER", "Write kernel coverage there, as lcov.info and index.html.");
    public static final Setting<CoverageRules.Minimum> COVERAGE_MINIMUM = new Setting<>(
            "coverage-minimum",
            Topic.REPORTS,
            "PERCENT",
            "Fail the run below this share of lines, or of lines and branches, as in 90,75.",
            CoverageRules.Minimum.NONE,
            SettingText::minimum);
    public static final Setting<List<String>> COVERAGE_EXCLUDE = new Setting<>(
            "coverage-exclude",
            Topic.REPORTS,
            "PATHS",
            "Leave these files and folders out of coverage, as in third_party,*_test.cl.",
            List.of(),
            SettingText::patterns);
    public static final Setting<Optional<Path>> ROOT = new Setting<>(
                    "root",
                    Topic.CHECKS,
                    "FOLDER",
                    "What paths are relative to; the default is the Git checkout.",
                    Optional.<Path>empty(),
                    value -> Optional.of(value.folder()))
            .isPathIf(_ -> true);
    public static final Setting<String> TRACE = new Setting<>(
                    "trace",
                    Topic.HOSTS,
                    "WHERE",
                    "Log each OpenCL call, to stderr or to a file.",
                    "",
                    value -> value.isOff() || value.is("0") ? "" : value.text())
            .isPathIf(text -> !text.matches("0|1|stderr"));

    private final int index = TABLE.size();
    private final String name;
    private final Topic topic;
    private final String label;
    private final String help;
    private final T byDefault;
    private final Function<SettingText, T> reader;
    private Predicate<String> isPath = _ -> false;

    private Setting(String name, Topic topic, String label, String help, T byDefault, Function<SettingText, T> reader) {
        this.name = name;
        this.topic = topic;
        this.label = label;
        this.help = help;
        this.byDefault = byDefault;
        this.reader = reader;
        TABLE.add(this);
    }

    private static Setting<Optional<Path>> path(String name, Topic topic, String label, String help) {
        return new Setting<Optional<Path>>(
                        name,
                        topic,
                        label,
                        help,
                        Optional.empty(),
                        value -> value.isOff() ? Optional.empty() : Optional.of(value.path()))
                .isPathIf(_ -> true);
    }

    private Setting<T> isPathIf(Predicate<String> test) {
        isPath = test;
        return this;
    }

    public static List<Setting<?>> all() {
        return Collections.unmodifiableList(TABLE);
    }

    public String name() {
        return name;
    }

    public Topic topic() {
        return topic;
    }

    public boolean shapesTheDevice() {
        return topic == Topic.LAUNCH || topic == Topic.DEVICE;
    }

    /** Whether a user who sets it wants a verdict on the run. */
    public boolean asksForChecks() {
        return (topic == Topic.CHECKS || topic == Topic.REPORTS) && this != ROOT;
    }

    /** What stands for the value in the help. */
    public String label() {
        return label;
    }

    public String help() {
        return help;
    }

    public String property() {
        return "cruller." + name;
    }

    public String variable() {
        return "CRULLER_" + name.toUpperCase(Locale.ROOT).replace('-', '_');
    }

    /** A value as another process needs it, which may work in another folder. */
    public String anchored(String text) {
        return !text.equalsIgnoreCase("off") && isPath.test(text) ? FileNames.text(FileNames.absolute(text)) : text;
    }

    int index() {
        return index;
    }

    T byDefault() {
        return byDefault;
    }

    T read(SettingText value) {
        return reader.apply(value);
    }

    @Override
    public String toString() {
        return name;
    }
}
