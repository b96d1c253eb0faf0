package dev.cruller.runtime.settings;

import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;

import dev.cruller.backend.launch.CodeKind;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.profile.Profile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A value for each {@link Setting}. An instance never changes. */
public final class SettingValues {
    private static final SettingValues DEFAULTS =
            new SettingValues(Setting.all().stream().map(Setting::byDefault).toArray(), Map.of());

    private final Object[] values;
    private final Map<String, String> given;
    private final CheckSettings checks;

    private SettingValues(Object[] values, Map<String, String> given) {
        this.values = values;
        this.given = given;
        this.checks = CheckSettings.of(this);
    }

    public static SettingValues defaults() {
        return DEFAULTS;
    }

    /**
     * The defaults, changed by system properties and environment variables. An empty one counts as unset.
     *
     * @throws ClException if one has a bad value
     */
    public static SettingValues fromEnvironment() {
        return DEFAULTS.withEnvironment();
    }

    /** A copy that is changed as in {@link #fromEnvironment}. */
    public SettingValues withEnvironment() {
        SettingValues settings = this;
        for (Setting<?> setting : Setting.all()) {
            if (inEnvironment(setting) instanceof SettingText text) {
                settings = settings.with(setting, text);
            }
        }
        return settings;
    }

    /** Whether a property or a variable asks for checks or reports, even with a bad value. */
    public static boolean environmentAsksForChecks() {
        return Setting.all().stream()
                .filter(Setting::asksForChecks)
                .anyMatch(setting -> inEnvironment(setting) instanceof SettingText text && !text.isOff());
    }

    /** One setting of the environment's, whatever is wrong with the others; the default if its own value is bad. */
    public static <T> T ofEnvironment(Setting<T> setting) {
        try {
            return inEnvironment(setting) instanceof SettingText text ? setting.read(text) : setting.byDefault();
        } catch (ClException _) {
            return setting.byDefault();
        }
    }

    private static @Nullable SettingText inEnvironment(Setting<?> setting) {
        String property = System.getProperty(setting.property(), "");
        if (!property.isBlank()) {
            return new SettingText(setting.property(), property.strip());
        }
        String variable = System.getenv(setting.variable());
        return variable == null || variable.isBlank() ? null : new SettingText(setting.variable(), variable.strip());
    }

    /**
     * A copy with one setting changed.
     *
     * @throws ClException if the name or the value is bad
     */
    public SettingValues with(String name, String value) {
        for (Setting<?> setting : Setting.all()) {
            if (setting.name().equals(name)) {
                return with(setting, new SettingText(name, value.strip()));
            }
        }
        String names = Setting.all().stream().map(Setting::name).collect(Collectors.joining(", "));
        throw new ClException(CL_INVALID_VALUE, "there is no setting '" + name + "'; there are " + names);
    }

    /** A copy with a profile that has been read already. */
    public SettingValues with(Profile profile) {
        return with(Setting.DEVICE_PROFILE, profile, profile.text());
    }

    private SettingValues with(Setting<?> setting, SettingText text) {
        return with(setting, setting.read(text), text.text());
    }

    private SettingValues with(Setting<?> setting, Object value, String text) {
        Object[] newValues = values.clone();
        newValues[setting.index()] = value;
        Map<String, String> newGiven = new LinkedHashMap<>(given);
        newGiven.put(setting.name(), text);
        return new SettingValues(newValues, newGiven);
    }

    /** A copy that has taken some of the settings that another has set. */
    public SettingValues taking(SettingValues other, Predicate<Setting<?>> which) {
        SettingValues settings = this;
        for (Setting<?> setting : Setting.all()) {
            if (other.given.get(setting.name()) instanceof String text && which.test(setting)) {
                settings = settings.with(setting, other.values[setting.index()], text);
            }
        }
        return settings;
    }

    @SuppressWarnings("unchecked") // Each value was read by its own setting.
    public <T> T get(Setting<T> setting) {
        return (T) values[setting.index()];
    }

    public boolean isGiven(Setting<?> setting) {
        return given.containsKey(setting.name());
    }

    /** Whether it is given, and not as {@code off}. */
    public boolean isOn(Setting<?> setting) {
        return !given.getOrDefault(setting.name(), "off").equalsIgnoreCase("off");
    }

    /** The text of each setting that has been set, by name. */
    public Map<String, String> given() {
        return Collections.unmodifiableMap(given);
    }

    /** The kind of code that kernels must run on, or null to choose by measured time. */
    public @Nullable CodeKind code() {
        return get(Setting.CODE).orElse(null);
    }

    /** Whether a kernel goes on after an access out of bounds. */
    public boolean toleratesBounds() {
        return get(Setting.BOUNDS);
    }

    /** The most threads that run one kernel. */
    public int threads() {
        return get(Setting.THREADS);
    }

    /** The extensions and features to do without, beyond those that the profile lacks. */
    public Set<String> hidden() {
        return get(Setting.HIDE);
    }

    public Profile profile() {
        Profile profile = get(Setting.DEVICE_PROFILE);
        return get(Setting.DEVICE_TYPE).map(profile::withType).orElse(profile);
    }

    /** The seed that shuffles commands, work-groups and work-items. */
    public OptionalLong schedule() {
        return get(Setting.SCHEDULE);
    }

    public List<Injection> injections() {
        return get(Setting.INJECT);
    }

    /** How long one kernel may run; null for ever. */
    public @Nullable Duration timeLimit() {
        return get(Setting.TIME_LIMIT).orElse(null);
    }

    /** Where failing launches are saved; null for nowhere. */
    public @Nullable Path captureFolder() {
        return get(Setting.CAPTURE).orElse(null);
    }

    public CheckSettings checks() {
        return checks;
    }

    /** Where the C ABI logs its calls, as the user wrote it; empty for nowhere. */
    public String trace() {
        return get(Setting.TRACE);
    }
}
