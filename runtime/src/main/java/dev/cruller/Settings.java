package dev.cruller;

import dev.cruller.findings.files.FileNames;
import dev.cruller.runtime.settings.Setting;
import dev.cruller.runtime.settings.SettingValues;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.Collectors;

/**
 * How a device runs kernels. Each method gives a changed copy. The setting {@code x} is also the system property
 * {@code cruller.x} and the environment variable {@code CRULLER_X}.
 */
public final class Settings {
    private final SettingValues values;

    Settings(SettingValues values) {
        this.values = values;
    }

    /** The defaults, whatever properties and variables say. */
    public static Settings defaults() {
        return new Settings(SettingValues.defaults());
    }

    /** The defaults, changed by system properties and environment variables. */
    public static Settings fromEnvironment() {
        return new Settings(Calls.get(SettingValues::fromEnvironment));
    }

    /** Chooses between scalar and vector code. */
    public Settings code(Code code) {
        return with(Setting.CODE, code.name());
    }

    /** Chooses what an access out of bounds does. */
    public Settings bounds(Bounds bounds) {
        return with(Setting.BOUNDS, bounds.name());
    }

    /** Chooses how exact floating point is. */
    public Settings precision(Precision precision) {
        return with(Setting.PRECISION, precision.name());
    }

    /** Sets the most threads that run one kernel, which is the device's number of compute units. */
    public Settings threads(int threads) {
        return with(Setting.THREADS, Integer.toString(threads));
    }

    /** Hides extensions and features, such as {@code cl_khr_fp64}, from queries and from the compiler. */
    public Settings hide(String... names) {
        return with(Setting.HIDE, String.join(",", names));
    }

    /** Makes the device say that it is of another type, so that code which looks for a GPU finds it. */
    public Settings deviceType(Device.Type type) {
        return with(Setting.DEVICE_TYPE, type.name());
    }

    /** Poses as another device, and keeps to its limits: a shipped profile, such as {@code minimum-1.2}, or a file. */
    public Settings deviceProfile(String nameOrPath) {
        return with(Setting.DEVICE_PROFILE, nameOrPath);
    }

    /** Shuffles ready commands, work-groups and work-items. The same seed gives the same order. */
    public Settings schedule(long seed) {
        return with(Setting.SCHEDULE, Long.toString(seed));
    }

    /** Makes steps fail: {@code allocation:N}, {@code build:N}, {@code launch:N} or {@code run:N}, counted from 1. */
    public Settings inject(String... failures) {
        return with(Setting.INJECT, String.join(",", failures));
    }

    /** Stops each kernel that runs for longer than this, which fails its launch. */
    public Settings timeLimit(Duration limit) {
        return with(Setting.TIME_LIMIT, limit.plusNanos(999_999).toMillis() + "ms");
    }

    /** Saves each failing launch in a folder, as a file that {@code cruller run} replays. */
    public Settings capture(Path folder) {
        return with(Setting.CAPTURE, folder);
    }

    /** Gives each {@link Inspection} so many bytes for copies of its launches, which explain a failed assertion. */
    public Settings keepLaunches(long bytes) {
        return with(Setting.KEEP_LAUNCHES.name(), Math.ceilDiv(bytes, 1024) + "k");
    }

    /** Makes the first launch wait until a debugger attaches at a Unix socket, and offers it each launch. */
    public Settings debugger(Path socket) {
        return with(Setting.DEBUGGER, socket);
    }

    /** Sets the most room that the cache of built kernels takes on disk. Zero turns it off. */
    public Settings cache(long bytes) {
        return with(Setting.CACHE, Math.ceilDiv(bytes, 1024) + "k");
    }

    /** Turns on these checks, and with them those that tell whether the work ran at all. */
    public Settings check(Check... checks) {
        return with(Setting.CHECK, namesOf(checks));
    }

    /** Turns on every check but {@link Check#EQUAL_WRITES}. */
    public Settings checkAll() {
        return with(Setting.CHECK, "all");
    }

    /** Makes errors of the warnings of these checks, and turns them on. */
    public Settings strict(Check... checks) {
        return with(Setting.STRICT, namesOf(checks));
    }

    /** Leaves out the findings that a suppression file matches. Unless checks are named, it turns all of them on. */
    public Settings suppress(Path file) {
        return with(Setting.SUPPRESS, file);
    }

    /** Adds rules for the findings to a suppression file when the process ends. It turns checks on as {@link #suppress}. */
    public Settings writeSuppressions(Path file) {
        return with(Setting.WRITE_SUPPRESSIONS, file);
    }

    /** Writes the findings as SARIF when the process ends. It turns checks on as {@link #suppress} does. */
    public Settings sarif(Path file) {
        return with(Setting.SARIF, file);
    }

    /** Writes the coverage of kernels to a folder when the process ends. */
    public Settings coverage(Path folder) {
        return with(Setting.COVERAGE, folder);
    }

    /** Sets the percentages of lines and of branches below which coverage fails the run. */
    public Settings coverageMinimum(double lines, double branches) {
        return with(Setting.COVERAGE_MINIMUM, lines + "," + branches);
    }

    /** Leaves files and folders out of coverage. In each path, a star stands for any text. */
    public Settings coverageExclude(String... paths) {
        return with(Setting.COVERAGE_EXCLUDE, String.join(",", paths));
    }

    /** Sets the folder that paths in findings and coverage are relative to. */
    public Settings root(Path folder) {
        return with(Setting.ROOT, folder);
    }

    /** Changes a setting by its name, with a value spelled as for its property. */
    public Settings with(String name, String value) {
        return new Settings(Calls.get(() -> values.with(name, value)));
    }

    private Settings with(Setting<?> setting, String value) {
        return with(setting.name(), value);
    }

    private Settings with(Setting<?> setting, Path path) {
        return with(setting, FileNames.text(FileNames.absolute(path)));
    }

    private static String namesOf(Check... checks) {
        return Arrays.stream(checks).map(Check::name).collect(Collectors.joining(","));
    }

    SettingValues values() {
        return values;
    }
}
