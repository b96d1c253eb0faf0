package dev.cruller.runtime.profile;

import dev.cruller.backend.launch.Extent;
import dev.cruller.frontend.options.LanguageVersion;
import dev.cruller.frontend.options.Target;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one profile: a version line, then {@code key = value} lines. docs/profiles.md describes the format. */
final class ProfileParser {
    static final String HEADER = "cruller-profile";
    static final String VERSION = "1";
    private static final Pattern NUMBER = Pattern.compile("(?:0x(\\p{XDigit}{1,15})|(\\d{1,18}))\\s*(?:([KMG])iB)?");

    /** What an OpenCL 1.2 device has no way to offer. */
    static final Set<String> AFTER_1_2 = Set.of(
            "cl_ext_buffer_device_address",
            "cl_ext_float_atomics",
            "cl_intel_unified_shared_memory",
            "cl_khr_il_program",
            "__opencl_c_atomic_order_acq_rel",
            "__opencl_c_atomic_order_seq_cst",
            "__opencl_c_atomic_scope_device",
            "__opencl_c_atomic_scope_all_devices",
            "__opencl_c_generic_address_space",
            "__opencl_c_program_scope_global_variables",
            "__opencl_c_read_write_images",
            "__opencl_c_subgroups",
            "__opencl_c_work_group_collective_functions");

    private static final List<LanguageVersion> VERSIONS =
            List.of(LanguageVersion.CL_1_2, LanguageVersion.CL_3_0, LanguageVersion.CL_3_1);

    private final String file;
    private final Target all;
    private final Map<String, Integer> lineOfKey = new HashMap<>();
    private final Map<Limit, Long> limits = new EnumMap<>(Limit.class);
    private final Set<Capability> lacking = EnumSet.noneOf(Capability.class);
    private final Set<String> hidden = new HashSet<>();
    private final Set<String> listed = new HashSet<>();
    private DeviceType type = DeviceType.CPU;
    private String name = "";
    private String vendor = "";
    private LanguageVersion version = Profile.OWN.version();
    private Extent itemSizes = Extent.ZERO;
    private int line;

    ProfileParser(String file, Target all) {
        this.file = file;
        this.all = all;
    }

    Profile parse(String text, String unlike) throws InvalidProfileException {
        boolean begun = false;
        for (String written : text.lines().toList()) {
            line++;
            String content = written.replace('\u00a0', ' ').strip();
            if (content.isEmpty() || content.startsWith("#")) {
                continue;
            }
            if (begun) {
                entry(content);
            } else {
                header(content);
            }
            begun = true;
        }
        if (!begun) {
            line = 1;
            header("");
        }
        return finish(text, unlike);
    }

    private void header(String content) throws InvalidProfileException {
        String[] words = content.split("\\s+", -1);
        if (words.length != 2 || !words[0].equals(HEADER)) {
            throw error("a profile starts with the line '" + HEADER + " " + VERSION
                    + "', or is the output of clinfo --json or clinfo --raw");
        }
        if (!words[1].equals(VERSION)) {
            throw error("the profile has format version " + words[1] + ", and this release reads " + VERSION);
        }
    }

    private void entry(String content) throws InvalidProfileException {
        int equals = content.indexOf('=');
        if (equals < 0) {
            throw error("expected KEY = VALUE, not '" + content + "'");
        }
        String key = content.substring(0, equals).strip();
        String value = content.substring(equals + 1).strip();
        Integer earlier = lineOfKey.put(key, line);
        if (earlier != null) {
            throw error(key + " is already set on line " + earlier);
        }
        switch (key) {
            case "type" -> type = DeviceType.values()[choice(key, value, "cpu", "gpu", "accelerator")];
            case "name" -> name = value;
            case "vendor" -> vendor = value;
            case "version" -> version = VERSIONS.get(choice(key, value, "1.2", "3.0", "3.1"));
            case "max-work-item-sizes" -> itemSizes = sizes(key, value);
            case "extensions" -> keep(all.extensions(), value);
            case "features" -> keep(all.features(), value);
            default -> limitOrCapability(key, value);
        }
    }

    private void limitOrCapability(String key, String value) throws InvalidProfileException {
        for (Limit limit : Limit.values()) {
            if (keyOf(limit).equals(key)) {
                long number = number(key, value, limit);
                if ((limit == Limit.SUB_GROUP_SIZE || limit == Limit.MEM_BASE_ADDR_ALIGN)
                        && Long.bitCount(number) != 1) {
                    throw error(key + " is " + value + ", but must be a power of two");
                }
                limits.put(limit, number);
                return;
            }
        }
        for (Capability capability : Capability.values()) {
            if (keyOf(capability).equals(key)) {
                if (choice(key, value, "true", "false") == 1) {
                    lacking.add(capability);
                }
                return;
            }
        }
        throw error("there is no key '" + key + "'");
    }

    private void keep(Set<String> offered, String value) throws InvalidProfileException {
        List<String> names = words(value);
        List<String> unknown = new ArrayList<>(names);
        unknown.removeAll(offered);
        if (!unknown.isEmpty()) {
            throw error("Cruller does not have " + String.join(", ", unknown) + "; leave out what it lacks");
        }
        listed.addAll(names);
        for (String offer : offered) {
            if (!names.contains(offer)) {
                hidden.add(offer);
            }
        }
    }

    private Profile finish(String text, String unlike) throws InvalidProfileException {
        // The loader needs the first, and the full profile the second.
        hidden.removeAll(List.of("cl_khr_icd", "__opencl_c_int64"));
        if (version == LanguageVersion.CL_3_0 && !lineOfKey.containsKey(keyOf(Capability.OPENCL_C_2))) {
            lacking.add(Capability.OPENCL_C_2);
        }
        if (version == LanguageVersion.CL_1_2) {
            hidden.addAll(AFTER_1_2);
            lacking.addAll(List.of(Capability.SVM, Capability.NON_UNIFORM_WORK_GROUPS));
        }
        if (lacking.contains(Capability.SVM)) {
            lacking.add(Capability.FINE_GRAIN_SVM);
        }
        if (lacking.contains(Capability.FINE_GRAIN_SVM)) {
            lacking.add(Capability.SVM_ATOMICS);
        }
        Target left = all.without(hidden);
        for (String wanted : listed.stream().sorted().toList()) {
            if (!left.has(wanted)) {
                throw errorAt(
                        all.features().contains(wanted) ? "features" : "extensions",
                        wanted + " needs an extension, a feature or a version that the profile lacks");
            }
        }
        long group = limits.getOrDefault(Limit.MAX_WORK_GROUP_SIZE, Limit.MAX_WORK_GROUP_SIZE.usual);
        Extent sizes = itemSizes.equals(Extent.ZERO) ? new Extent(group, group, group) : itemSizes;
        if (limits.getOrDefault(Limit.MAX_MEM_ALLOC_SIZE, 0L)
                > limits.getOrDefault(Limit.GLOBAL_MEM_SIZE, Long.MAX_VALUE)) {
            throw errorAt("max-mem-alloc-size", "max-mem-alloc-size is more than global-mem-size");
        }
        return new Profile(text, type, name, vendor, version, limits, sizes, lacking, hidden, unlike);
    }

    private Extent sizes(String key, String value) throws InvalidProfileException {
        List<String> words = words(value);
        if (words.size() != 3) {
            throw error(key + " is '" + value + "', but must be three numbers");
        }
        Limit each = Limit.MAX_WORK_GROUP_SIZE;
        return new Extent(
                number(key, words.get(0), each), number(key, words.get(1), each), number(key, words.get(2), each));
    }

    private long number(String key, String value, Limit limit) throws InvalidProfileException {
        Matcher parts = NUMBER.matcher(value);
        if (parts.matches()) {
            long digits = parts.group(1) != null ? Long.parseLong(parts.group(1), 16) : Long.parseLong(parts.group(2));
            int shift = parts.group(3) == null ? 0 : 10 * ("KMG".indexOf(parts.group(3)) + 1);
            if (digits <= limit.most >> shift && digits << shift >= limit.least) {
                return digits << shift;
            }
        }
        throw error(key + " is '" + value + "', but must be a whole number from " + limit.least + " to " + limit.most);
    }

    private int choice(String key, String value, String... choices) throws InvalidProfileException {
        int index = List.of(choices).indexOf(value.toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw error(key + " is '" + value + "', but must be one of " + String.join(", ", choices));
        }
        return index;
    }

    private static List<String> words(String value) {
        return Pattern.compile("[,\\s]+")
                .splitAsStream(value)
                .filter(word -> !word.isEmpty())
                .toList();
    }

    static String keyOf(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private InvalidProfileException errorAt(String key, String message) {
        line = lineOfKey.getOrDefault(key, line);
        return error(message);
    }

    private InvalidProfileException error(String message) {
        return new InvalidProfileException(file + ":" + line + ": " + message);
    }
}
