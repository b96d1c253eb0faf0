package dev.cruller.runtime.profile;

import dev.cruller.frontend.options.Target;
import dev.cruller.runtime.memory.MachineMemory;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The profile that comes closest to a real device, and the ways in which it falls short. */
final class Imitation {
    /** Without these a file has been cut short, and its profile would be more generous than the device. */
    private static final List<String> NEEDED = List.of(
            "CL_DEVICE_NAME",
            "CL_DEVICE_VERSION",
            "CL_DEVICE_TYPE",
            "CL_DEVICE_MAX_WORK_GROUP_SIZE",
            "CL_DEVICE_MAX_WORK_ITEM_SIZES",
            "CL_DEVICE_LOCAL_MEM_SIZE",
            "CL_DEVICE_EXTENSIONS");

    /** As clinfo packs it, or spells it out. */
    private static final Pattern OPENCL_C_2_0 = Pattern.compile("0x800000|\\b2\\.0\\.0");

    private final String file;
    private final ClinfoDevice device;
    private final StringBuilder text = new StringBuilder(ProfileParser.HEADER + " " + ProfileParser.VERSION + "\n");
    private final List<String> gaps = new ArrayList<>();

    /** Takes the first GPU among some devices or, if there is none, the first of all. */
    Imitation(String file, List<ClinfoDevice> devices, Target all) throws InvalidProfileException {
        this.file = file;
        this.device = devices.stream()
                .filter(each -> typeOf(each) == DeviceType.GPU)
                .findFirst()
                .orElse(devices.getFirst());
        for (String query : NEEDED) {
            if (!device.answers().containsKey(query)) {
                throw new InvalidProfileException(file + ": it has no " + query + "; save all that clinfo prints");
            }
        }
        int major = version();
        identity(devices);
        limits();
        capabilities(major);
        language(all, major);
    }

    /** In the format of a profile. */
    String text() {
        return text.toString();
    }

    String unlike() {
        return gaps.isEmpty()
                ? ""
                : "posing as " + device.text("CL_DEVICE_NAME") + ", but with " + String.join("; ", gaps);
    }

    private static DeviceType typeOf(ClinfoDevice device) {
        return Arrays.stream(DeviceType.values())
                .filter(type -> device.has("CL_DEVICE_TYPE", "CL_DEVICE_TYPE_" + type))
                .findFirst()
                .orElse(DeviceType.ACCELERATOR);
    }

    private int version() throws InvalidProfileException {
        Matcher parts = Pattern.compile("OpenCL ((\\d)\\.\\d).*").matcher(device.text("CL_DEVICE_VERSION"));
        if (!parts.matches()) {
            throw bad("CL_DEVICE_VERSION");
        }
        int major = Integer.parseInt(parts.group(2));
        String posed = major < 2 ? "1.2" : parts.group(1).compareTo("3.1") < 0 ? "3.0" : "3.1";
        set("version", posed);
        if (!posed.equals(parts.group(1))) {
            gaps.add("OpenCL " + posed + " for " + parts.group(1));
        }
        return major;
    }

    private void identity(List<ClinfoDevice> devices) {
        String name = device.text("CL_DEVICE_NAME");
        set("type", typeOf(device));
        set("name", name);
        set("vendor", device.text("CL_DEVICE_VENDOR"));
        Map<Boolean, List<String>> names = devices.stream()
                .map(each -> each.text("CL_DEVICE_NAME"))
                .collect(Collectors.partitioningBy(name::equals));
        limit(Limit.DEVICES, "devices", names.getOrDefault(true, List.of()).size());
        List<String> others = names.getOrDefault(false, List.of());
        if (!others.isEmpty()) {
            gaps.add("none of the file's other devices (" + String.join(", ", new LinkedHashSet<>(others))
                    + "; clinfo -d picks one)");
        }
    }

    private void limits() throws InvalidProfileException {
        for (Limit limit : Limit.values()) {
            String query = queryFor(limit);
            // Zero is the answer about what a device lacks.
            if (device.answers().containsKey(query) && number(query, device.text(query)) > 0) {
                limit(limit, query, number(query, device.text(query)));
            }
        }
        List<String> sizes = device.words("CL_DEVICE_MAX_WORK_ITEM_SIZES");
        StringBuilder kept = new StringBuilder();
        for (int i = 0; i < 3; i++) {
            long size = i < sizes.size() ? number("CL_DEVICE_MAX_WORK_ITEM_SIZES", sizes.get(i)) : 1;
            kept.append(' ').append(Math.clamp(size, 1, Limit.MAX_WORK_GROUP_SIZE.most));
        }
        set("max-work-item-sizes", kept);
        if (typeOf(device) != DeviceType.CPU) {
            set(ProfileParser.keyOf(Limit.MAX_PRIVATE_MEM_SIZE), Limit.MAX_PRIVATE_MEM_SIZE.usual);
        }
        subGroupSize();
        if (device.answers().containsKey("CL_DEVICE_GLOBAL_MEM_SIZE")
                && number("CL_DEVICE_GLOBAL_MEM_SIZE", device.text("CL_DEVICE_GLOBAL_MEM_SIZE"))
                        > MachineMemory.globalSize()) {
            gaps.add("room for only " + (MachineMemory.globalSize() >> 20) + " MiB of its global memory");
        }
    }

    /** Before OpenCL 3.0 only a kernel had a preferred multiple, and clinfo builds one to ask. */
    private String queryFor(Limit limit) {
        String query = "CL_DEVICE_" + limit;
        return device.answers().containsKey(query) || limit != Limit.PREFERRED_WORK_GROUP_SIZE_MULTIPLE
                ? query
                : "CL_KERNEL_" + limit;
    }

    /** No core query gives it. */
    private void subGroupSize() {
        Stream.of(
                        "CL_DEVICE_WARP_SIZE_NV",
                        "CL_DEVICE_WAVEFRONT_WIDTH_AMD",
                        queryFor(Limit.PREFERRED_WORK_GROUP_SIZE_MULTIPLE))
                .map(device::text)
                .filter(Set.of("4", "8", "16", "32", "64")::contains)
                .findFirst()
                .ifPresent(size -> set(ProfileParser.keyOf(Limit.SUB_GROUP_SIZE), size));
    }

    private void limit(Limit limit, String query, long real) {
        long kept = Math.clamp(real, limit.least, limit.most);
        set(ProfileParser.keyOf(limit), kept);
        if (kept != real) {
            gaps.add(query + " " + kept + " for " + real);
        }
    }

    private void capabilities(int major) {
        String svm = "CL_DEVICE_SVM_CAPABILITIES";
        for (Capability capability : Capability.values()) {
            set(
                    ProfileParser.keyOf(capability),
                    switch (capability) {
                        case SVM -> device.has(svm, "CL_DEVICE_SVM_COARSE_GRAIN_BUFFER");
                        case FINE_GRAIN_SVM -> device.has(svm, "CL_DEVICE_SVM_FINE_GRAIN_BUFFER");
                        case SVM_ATOMICS -> device.has(svm, "CL_DEVICE_SVM_ATOMICS");
                        case NON_UNIFORM_WORK_GROUPS ->
                            major == 2 || device.has("CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT", "CL_TRUE");
                        case OUT_OF_ORDER_QUEUES ->
                            Stream.of("CL_DEVICE_QUEUE_ON_HOST_PROPERTIES", "CL_DEVICE_QUEUE_PROPERTIES")
                                    .anyMatch(query -> device.has(query, "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE"));
                        case OPENCL_C_2 ->
                            major == 2
                                    || OPENCL_C_2_0
                                            .matcher(device.text("CL_DEVICE_OPENCL_C_ALL_VERSIONS"))
                                            .find();
                        case NATIVE_KERNELS -> device.has("CL_DEVICE_EXECUTION_CAPABILITIES", "CL_EXEC_NATIVE_KERNEL");
                        case SUB_DEVICES ->
                            device.text("CL_DEVICE_PARTITION_PROPERTIES").contains("CL_DEVICE_PARTITION_");
                        case HOST_UNIFIED_MEMORY -> device.has("CL_DEVICE_HOST_UNIFIED_MEMORY", "CL_TRUE");
                    });
        }
        if (device.has(svm, "CL_DEVICE_SVM_FINE_GRAIN_SYSTEM")) {
            gaps.add("no fine-grain system SVM");
        }
        if (device.has("CL_DEVICE_ADDRESS_BITS", "32")) {
            gaps.add("64-bit addresses for 32-bit ones");
        }
        if (device.has("CL_DEVICE_PROFILE", "EMBEDDED_PROFILE")) {
            gaps.add("the full profile for the embedded one");
        }
    }

    private void language(Target all, int major) {
        Set<String> listed = new LinkedHashSet<>(device.words("CL_DEVICE_EXTENSIONS"));
        listed.addAll(device.words("CL_DEVICE_OPENCL_C_FEATURES"));
        Set<String> hidden = new HashSet<>(all.extensions());
        all.features().stream()
                .filter(feature -> !isImplied(feature, listed, major))
                .forEach(hidden::add);
        hidden.removeAll(listed);
        if (major < 2) {
            hidden.addAll(ProfileParser.AFTER_1_2);
        }
        Target kept = all.without(hidden);
        set("extensions", String.join(" ", kept.extensions()));
        set("features", String.join(" ", kept.features()));
        listed.removeIf(kept::has);
        if (!listed.isEmpty()) {
            gaps.add("none of " + String.join(", ", listed));
        }
    }

    /** A device lists its features only since OpenCL 3.0. */
    private boolean isImplied(String feature, Set<String> listed, int major) {
        return switch (feature) {
            case "__opencl_c_images" -> device.has("CL_DEVICE_IMAGE_SUPPORT", "CL_TRUE");
            case "__opencl_c_subgroups" -> listed.contains("cl_khr_subgroups") || listed.contains("cl_intel_subgroups");
            case "__opencl_c_fp64", "__opencl_c_3d_image_writes" ->
                listed.contains(feature.replace("__opencl_c_", "cl_khr_"));
            case "__opencl_c_int64" -> true;
            default ->
                major == 2
                        && (ProfileParser.AFTER_1_2.contains(feature)
                                || feature.equals("__opencl_c_pipes")
                                || feature.equals("__opencl_c_device_enqueue"));
        };
    }

    private long number(String query, String word) throws InvalidProfileException {
        try {
            return word.startsWith("0x")
                    ? Long.parseLong(word.substring(2), 16)
                    : new BigInteger(word)
                            .min(BigInteger.valueOf(Long.MAX_VALUE))
                            .longValue();
        } catch (NumberFormatException e) {
            throw bad(query);
        }
    }

    private InvalidProfileException bad(String query) {
        return new InvalidProfileException(
                file + ": " + query + " is '" + device.text(query) + "', which clinfo would not print");
    }

    private void set(String key, Object value) {
        text.append(key).append(" = ").append(value).append('\n');
    }
}
