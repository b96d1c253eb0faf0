package dev.cruller.runtime;

import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;

import dev.cruller.backend.launch.CodeKind;
import dev.cruller.runtime.profile.DeviceType;
import dev.cruller.runtime.profile.Profile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * What users can set. The setting {@code a-b} is the property {@code cruller.a-b} or, failing that, the variable {@code
 * CRULLER_A_B}. An instance never changes once {@link #with} has returned it.
 */
public final class Settings implements Cloneable {
    public static final List<String> NAMES = List.of(
            "code",
            "bounds",
            "threads",
            "hide",
            "device-profile",
            "device-type",
            "schedule",
            "inject",
            "time-limit",
            "capture",
            "check",
            "strict",
            "suppress",
            "write-suppressions",
            "sarif",
            "coverage",
            "root",
            "trace");

    private static final int MAX_THREADS = 1024;
    private static final String OFF = "off";

    private Map<String, String> given = Map.of();
    private @Nullable CodeKind code;
    private boolean toleratesBounds;
    private int threads = Runtime.getRuntime().availableProcessors();
    private Set<String> hidden = Set.of();
    private Profile profile = Profile.OWN;
    private @Nullable DeviceType deviceType;
    private OptionalLong schedule = OptionalLong.empty();
    private List<Injection> injections = List.of();
    private @Nullable Duration timeLimit;
    private @Nullable Path captureFolder;
    private String trace = "";
    private Watching watching = Watching.OFF;

    private Settings() {}

    public static Settings defaults() {
        return new Settings();
    }

    /**
     * The defaults, changed by system properties and environment variables. An empty one counts as unset.
     *
     * @throws ClException if one has a bad value
     */
    public static Settings fromEnvironment() {
        return defaults().withEnvironment();
    }

    /** A copy that is changed as in {@link #fromEnvironment}. */
    public Settings withEnvironment() {
        Settings settings = this;
        for (String name : NAMES) {
            String origin = "cruller." + name;
            String value = System.getProperty(origin, "");
            if (value.isBlank()) {
                origin = "CRULLER_" + name.toUpperCase(Locale.ROOT).replace('-', '_');
                value = System.getenv(origin);
            }
            if (value != null && !value.isBlank()) {
                settings = settings.with(name, new SettingValue(origin, value.strip()));
            }
        }
        return settings;
    }

    /**
     * A copy with one setting changed.
     *
     * @throws ClException if the name or the value is bad
     */
    public Settings with(String name, String value) {
        return with(name, new SettingValue(name, value.strip()));
    }

    /** A copy with a profile that has been read already. */
    public Settings with(Profile other) {
        Settings copy = copy();
        copy.profile = other;
        return copy;
    }

    private Settings with(String name, SettingValue value) {
        Settings copy = copy();
        copy.set(name, value);
        copy.given = new LinkedHashMap<>(given);
        copy.given.put(name, value.text());
        return copy;
    }

    private void set(String name, SettingValue value) {
        switch (name) {
            case "code" -> {
                int choice = value.oneOf("auto", "scalar", "vector");
                code = choice == 0 ? null : CodeKind.values()[choice - 1];
            }
            case "bounds" -> toleratesBounds = value.oneOf("fail", "report") == 1;
            case "threads" -> threads = (int) value.number(1, MAX_THREADS, "a whole number from 1 to " + MAX_THREADS);
            case "hide" -> hidden = value.extensions();
            case "device-profile" -> profile = value.is(OFF) ? Profile.OWN : value.profile();
            case "device-type" -> deviceType = DeviceType.values()[value.oneOf("cpu", "gpu", "accelerator")];
            case "schedule" -> schedule = value.is(OFF) ? OptionalLong.empty() : OptionalLong.of(seed(value));
            case "inject" -> injections = value.is(OFF) ? List.of() : value.injections();
            case "time-limit" -> timeLimit = value.is(OFF) ? null : value.duration();
            case "capture" -> captureFolder = value.is(OFF) ? null : value.path();
            case "check", "strict", "suppress", "write-suppressions", "sarif", "coverage", "root" ->
                watching = watching.with(name, value);
            case "trace" -> trace = value.is(OFF) || value.is("0") ? "" : value.text();
            default ->
                throw new ClException(
                        CL_INVALID_VALUE, "there is no setting '" + name + "'; there are " + String.join(", ", NAMES));
        }
    }

    private static long seed(SettingValue value) {
        return value.is("random")
                ? ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE)
                : value.number(Long.MIN_VALUE, Long.MAX_VALUE, "off, random or a whole number");
    }

    private Settings copy() {
        try {
            return (Settings) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** The text of each setting that has been set, by name. */
    public Map<String, String> given() {
        return Collections.unmodifiableMap(given);
    }

    /** The kind of code that kernels must run on, or null to choose by measured time. */
    public @Nullable CodeKind code() {
        return code;
    }

    /** Whether a kernel goes on after an access out of bounds. */
    public boolean toleratesBounds() {
        return toleratesBounds;
    }

    /** The most threads that run one kernel. */
    public int threads() {
        return threads;
    }

    /** The extensions and features to do without, beyond those that the profile lacks. */
    public Set<String> hidden() {
        return hidden;
    }

    public Profile profile() {
        return deviceType == null ? profile : profile.withType(deviceType);
    }

    /** The seed that shuffles commands, work-groups and work-items. */
    public OptionalLong schedule() {
        return schedule;
    }

    List<Injection> injections() {
        return injections;
    }

    /** How long one kernel may run; null for ever. */
    @Nullable
    Duration timeLimit() {
        return timeLimit;
    }

    /** Where failing launches are saved; null for nowhere. */
    public @Nullable Path captureFolder() {
        return captureFolder;
    }

    public Watching watching() {
        return watching;
    }

    /** Where the C ABI logs its calls, as the user wrote it; empty for nowhere. */
    public String trace() {
        return trace;
    }
}
