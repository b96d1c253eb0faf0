package dev.cruller;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.Collectors;

/**
 * How a device runs kernels. Each method gives a changed copy. The setting {@code x} is also the system property
 * {@code cruller.x} and the environment variable {@code CRULLER_X}.
 */
public final class Settings {
    private final dev.cruller.runtime.Settings values;

    Settings(dev.cruller.runtime.Settings values) {
        this.values = values;
    }

    /** The defaults, whatever properties and variables say. */
    public static Settings defaults() {
        return new Settings(dev.cruller.runtime.Settings.defaults());
    }

    /** The defaults, changed by system properties and environment variables. */
    public static Settings fromEnvironment() {
        return new Settings(Calls.get(dev.cruller.runtime.Settings::fromEnvironment));
    }

    /** Chooses between scalar and vector code. */
    public Settings code(Code code) {
        return with("code", code.name());
    }

    /** Chooses what an access out of bounds does. */
    public Settings bounds(Bounds bounds) {
        return with("bounds", bounds.name());
    }

    /** Sets the most threads that run one kernel, which is the device's number of compute units. */
    public Settings threads(int threads) {
        return with("threads", Integer.toString(threads));
    }

    /** Hides extensions and features, such as {@code cl_khr_fp64}, from queries and from the compiler. */
    public Settings hide(String... names) {
        return with("hide", String.join(",", names));
    }

    /** Makes the device say that it is of another type, so that code which looks for a GPU finds it. */
    public Settings deviceType(Device.Type type) {
        return with("device-type", type.name());
    }

    /** Poses as another device, and keeps to its limits: a shipped profile, such as {@code minimum-1.2}, or a file. */
    public Settings deviceProfile(String nameOrPath) {
        return with("device-profile", nameOrPath);
    }

    /** Shuffles ready commands, work-groups and work-items. The same seed gives the same order. */
    public Settings schedule(long seed) {
        return with("schedule", Long.toString(seed));
    }

    /** Makes steps fail: {@code allocation:N}, {@code build:N}, {@code launch:N} or {@code run:N}, counted from 1. */
    public Settings inject(String... failures) {
        return with("inject", String.join(",", failures));
    }

    /** Stops each kernel that runs for longer than this, which fails its launch. */
    public Settings timeLimit(Duration limit) {
        return with("time-limit", limit.plusNanos(999_999).toMillis() + "ms");
    }

    /** Saves each failing launch in a folder, as a file that {@code cruller run} replays. */
    public Settings capture(Path folder) {
        return with("capture", folder.toAbsolutePath().toString());
    }

    /** Turns on these checks, and no others. */
    public Settings check(Check... checks) {
        return with("check", Arrays.stream(checks).map(Check::name).collect(Collectors.joining(",")));
    }

    /** Turns on every check but {@link Check#EQUAL_WRITES}. */
    public Settings checkAll() {
        return with("check", "all");
    }

    /** Changes a setting by its name, with a value spelled as for its property. */
    public Settings with(String name, String value) {
        return new Settings(Calls.get(() -> values.with(name, value)));
    }

    dev.cruller.runtime.Settings values() {
        return values;
    }
}
