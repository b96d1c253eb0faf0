package dev.cruller;

/**
 * How a device runs kernels. Each method gives a changed copy. The setting {@code x} is also the system property
 * {@code cruller.x} and the environment variable {@code CRULLER_X}.
 */
public final class Settings {
    private final dev.cruller.runtime.Settings values;

    private Settings(dev.cruller.runtime.Settings values) {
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

    /** Changes a setting by its name, with a value spelled as for its property. */
    public Settings with(String name, String value) {
        return new Settings(Calls.get(() -> values.with(name, value)));
    }

    dev.cruller.runtime.Settings values() {
        return values;
    }
}
