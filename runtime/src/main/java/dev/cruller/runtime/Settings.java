package dev.cruller.runtime;

import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;

import dev.cruller.backend.launch.CodeKind;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What users can set. The setting {@code x} is the property {@code cruller.x} or, failing that, the variable {@code
 * CRULLER_X}.
 *
 * @param code the kind of code that kernels must run on, or null to choose by measured time
 * @param toleratesBounds whether a kernel goes on after an access out of bounds
 * @param threads the most threads that run one kernel, which is also the device's number of compute units
 * @param hidden the extensions and features to do without
 * @param trace where the C ABI logs its calls, as the user wrote it; empty for nowhere
 */
public record Settings(
        @Nullable CodeKind code, boolean toleratesBounds, int threads, Set<String> hidden, String trace) {
    public static final List<String> NAMES = List.of("code", "bounds", "threads", "hide", "trace");

    private static final int MAX_THREADS = 1024;

    public static Settings defaults() {
        return new Settings(null, false, Runtime.getRuntime().availableProcessors(), Set.of(), "");
    }

    /**
     * The defaults, changed by system properties and environment variables. An empty one counts as unset.
     *
     * @throws ClException if one has a bad value
     */
    public static Settings fromEnvironment() {
        Settings settings = defaults();
        for (String name : NAMES) {
            String origin = "cruller." + name;
            String value = System.getProperty(origin, "");
            if (value.isBlank()) {
                origin = "CRULLER_" + name.toUpperCase(Locale.ROOT);
                value = System.getenv(origin);
            }
            if (value != null && !value.isBlank()) {
                settings = settings.with(name, value.strip(), origin);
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
        return with(name, value.strip(), name);
    }

    private Settings with(String name, String value, String origin) {
        return switch (name) {
            case "code" -> new Settings(parseCode(value, origin), toleratesBounds, threads, hidden, trace);
            case "bounds" -> new Settings(code, parseBounds(value, origin), threads, hidden, trace);
            case "threads" -> new Settings(code, toleratesBounds, parseThreads(value, origin), hidden, trace);
            case "hide" -> new Settings(code, toleratesBounds, threads, parseHidden(value, origin), trace);
            case "trace" -> new Settings(code, toleratesBounds, threads, hidden, value);
            default ->
                throw new ClException(
                        CL_INVALID_VALUE, "there is no setting '" + name + "'; there are " + String.join(", ", NAMES));
        };
    }

    private static @Nullable CodeKind parseCode(String value, String origin) {
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "auto" -> null;
            case "scalar" -> CodeKind.SCALAR;
            case "vector" -> CodeKind.VECTOR;
            default -> throw bad(origin, value, "auto, scalar or vector");
        };
    }

    private static boolean parseBounds(String value, String origin) {
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "fail" -> false;
            case "report" -> true;
            default -> throw bad(origin, value, "fail or report");
        };
    }

    private static int parseThreads(String value, String origin) {
        int count;
        try {
            count = Integer.parseInt(value);
        } catch (NumberFormatException e) {
            count = 0;
        }
        if (count < 1 || count > MAX_THREADS) {
            throw bad(origin, value, "a whole number from 1 to " + MAX_THREADS);
        }
        return count;
    }

    private static Set<String> parseHidden(String value, String origin) {
        Set<String> names = new HashSet<>();
        for (String name : value.split("[,\\s]+", -1)) {
            if (name.isEmpty()) {
                continue;
            }
            if (!Extensions.ALL.has(name)) {
                throw bad(origin, name, "a list of the device's extensions and features");
            }
            names.add(name);
        }
        return Set.copyOf(names);
    }

    private static ClException bad(String origin, String value, String expected) {
        return new ClException(CL_INVALID_VALUE, origin + " is '" + value + "', but must be " + expected);
    }
}
