package dev.cruller.conformance.builtin;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.conformance.opencl.Cl;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Platforms and devices. */
final class PlatformChecks {
    private PlatformChecks() {}

    static List<BuiltInCase> all() {
        return List.of(
                new BuiltInCase("enumeration", PlatformChecks::enumeration),
                new BuiltInCase("info", PlatformChecks::info),
                new BuiltInCase("query-sizes", PlatformChecks::querySizes),
                new BuiltInCase("device-limits", PlatformChecks::deviceLimits),
                new BuiltInCase("device-features", PlatformChecks::deviceFeatures),
                new BuiltInCase("sub-devices", PlatformChecks::subDevices),
                new BuiltInCase("timers", PlatformChecks::timers),
                new BuiltInCase("extension-functions", PlatformChecks::extensionFunctions));
    }

    private static void enumeration(Session s) {
        s.refuses(Cl.INVALID_VALUE, "clGetPlatformIDs", 0, s.longs(0), null);
        s.refuses(Cl.INVALID_VALUE, "clGetPlatformIDs", 1, null, null);
        s.refuses(Cl.INVALID_VALUE, "clGetDeviceIDs", s.platform, Cl.DEVICE_TYPE_ALL, 0, s.longs(0), null);
        s.refuses(Cl.INVALID_VALUE, "clGetDeviceIDs", s.platform, Cl.DEVICE_TYPE_ALL, 1, null, null);
        s.refuses(Cl.INVALID_DEVICE_TYPE, "clGetDeviceIDs", s.platform, 0, 1, s.longs(0), null);
        MemorySegment count = s.ints(0);
        s.call("clGetDeviceIDs", s.platform, Cl.DEVICE_TYPE_DEFAULT, 0, null, count);
        Expect.ints("the number of default devices", count, 1);
        Expect.equal("CL_DEVICE_PLATFORM", s.deviceInfo(Cl.DEVICE_PLATFORM), s.platform);
    }

    private static void info(Session s) {
        String profile = s.text("clGetPlatformInfo", s.platform, Cl.PLATFORM_PROFILE);
        Expect.that(profile.matches("(FULL|EMBEDDED)_PROFILE"), "the profile is " + profile);
        String version = s.text("clGetPlatformInfo", s.platform, Cl.PLATFORM_VERSION);
        Expect.that(version.matches("OpenCL \\d\\.\\d .*"), "the version is malformed: " + version);
        String language = s.text("clGetDeviceInfo", s.device, Cl.DEVICE_OPENCL_C_VERSION);
        Expect.that(language.matches("OpenCL C \\d\\.\\d .*"), "the language version is malformed: " + language);
        if (s.has("3.0")) {
            long numeric = s.number("clGetPlatformInfo", s.platform, Cl.PLATFORM_NUMERIC_VERSION);
            Expect.equal(
                    "the numeric version", (numeric >> 22) + "." + ((numeric >> 12) & 0x3FF), version.substring(7, 10));
        }
    }

    private static void querySizes(Session s) {
        s.refuses(Cl.INVALID_VALUE, "clGetPlatformInfo", s.platform, 0, 0, null, s.longs(0));
        s.refuses(Cl.INVALID_VALUE, "clGetDeviceInfo", s.device, 0, 0, null, s.longs(0));
        s.refuses(Cl.INVALID_VALUE, "clGetPlatformInfo", s.platform, Cl.PLATFORM_VERSION, 2, s.longs(0), null);
        s.refuses(Cl.INVALID_VALUE, "clGetDeviceInfo", s.device, Cl.DEVICE_TYPE, 4, s.longs(0), null);
        MemorySegment size = s.longs(0);
        s.call("clGetDeviceInfo", s.device, Cl.DEVICE_MAX_COMPUTE_UNITS, 16, s.allocate(16), size);
        Expect.longs("the size of a cl_uint", size, 4);
        long dimensions = s.deviceInfo(Cl.DEVICE_MAX_WORK_ITEM_DIMENSIONS);
        Expect.equal(
                "the size of CL_DEVICE_MAX_WORK_ITEM_SIZES",
                s.query("clGetDeviceInfo", s.device, Cl.DEVICE_MAX_WORK_ITEM_SIZES)
                        .byteSize(),
                8 * dimensions);
    }

    private static void deviceLimits(Session s) {
        s.needs(s.text("clGetDeviceInfo", s.device, Cl.DEVICE_PROFILE).equals("FULL_PROFILE"), "the full profile");
        Expect.atLeast("CL_DEVICE_MAX_COMPUTE_UNITS", s.deviceInfo(Cl.DEVICE_MAX_COMPUTE_UNITS), 1);
        Expect.atLeast("CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS", s.deviceInfo(Cl.DEVICE_MAX_WORK_ITEM_DIMENSIONS), 3);
        Expect.atLeast("CL_DEVICE_MAX_PARAMETER_SIZE", s.deviceInfo(Cl.DEVICE_MAX_PARAMETER_SIZE), 1024);
        Expect.atLeast("CL_DEVICE_MEM_BASE_ADDR_ALIGN", s.deviceInfo(Cl.DEVICE_MEM_BASE_ADDR_ALIGN), 1024);
        Expect.atLeast(
                "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE", s.deviceInfo(Cl.DEVICE_MAX_CONSTANT_BUFFER_SIZE), 64 << 10);
        Expect.atLeast("CL_DEVICE_MAX_CONSTANT_ARGS", s.deviceInfo(Cl.DEVICE_MAX_CONSTANT_ARGS), 8);
        Expect.atLeast("CL_DEVICE_LOCAL_MEM_SIZE", s.deviceInfo(Cl.DEVICE_LOCAL_MEM_SIZE), 32 << 10);
        Expect.atLeast("CL_DEVICE_PRINTF_BUFFER_SIZE", s.deviceInfo(Cl.DEVICE_PRINTF_BUFFER_SIZE), 1 << 20);
        long quarter = Math.min(1L << 30, s.deviceInfo(Cl.DEVICE_GLOBAL_MEM_SIZE) / 4);
        Expect.atLeast(
                "CL_DEVICE_MAX_MEM_ALLOC_SIZE",
                s.deviceInfo(Cl.DEVICE_MAX_MEM_ALLOC_SIZE),
                Math.max(quarter, 32 << 20));
        long required = Cl.FP_ROUND_TO_NEAREST | Cl.FP_INF_NAN;
        Expect.equal(
                "the required part of CL_DEVICE_SINGLE_FP_CONFIG",
                s.deviceInfo(Cl.DEVICE_SINGLE_FP_CONFIG) & required,
                required);
    }

    private static void deviceFeatures(Session s) {
        s.needs("3.0");
        Set<String> plain = new TreeSet<>(List.of(s.text("clGetDeviceInfo", s.device, Cl.DEVICE_EXTENSIONS)
                .strip()
                .split(" +", -1)));
        Set<String> versioned =
                new TreeSet<>(Session.namesOf(s.query("clGetDeviceInfo", s.device, Cl.DEVICE_EXTENSIONS_WITH_VERSION)));
        Expect.equal("the list of extensions with versions", versioned.toString(), plain.toString());
        Map<String, Integer> queries = new TreeMap<>(Map.of(
                "__opencl_c_images", Cl.DEVICE_IMAGE_SUPPORT,
                "__opencl_c_pipes", Cl.DEVICE_PIPE_SUPPORT,
                "__opencl_c_fp64", Cl.DEVICE_DOUBLE_FP_CONFIG,
                "__opencl_c_subgroups", Cl.DEVICE_MAX_NUM_SUB_GROUPS,
                "__opencl_c_generic_address_space", Cl.DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT,
                "__opencl_c_work_group_collective_functions", Cl.DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT,
                "__opencl_c_program_scope_global_variables", Cl.DEVICE_MAX_GLOBAL_VARIABLE_SIZE,
                "__opencl_c_device_enqueue", Cl.DEVICE_DEVICE_ENQUEUE_CAPABILITIES));
        queries.forEach((feature, query) -> Expect.that(
                s.has(feature) == (s.deviceInfo(query) != 0), feature + " disagrees with its device query"));
    }

    private static void subDevices(Session s) {
        s.call("clRetainDevice", s.device);
        s.call("clReleaseDevice", s.device);
        Expect.equal("a root device's reference count", s.deviceInfo(Cl.DEVICE_REFERENCE_COUNT), 1);
        long[] equally = {Cl.DEVICE_PARTITION_EQUALLY, 1, 0};
        long[] ways = s.query("clGetDeviceInfo", s.device, Cl.DEVICE_PARTITION_PROPERTIES)
                .toArray(JAVA_LONG);
        MemorySegment count = s.ints(0);
        if (Arrays.stream(ways).noneMatch(way -> way == Cl.DEVICE_PARTITION_EQUALLY)) {
            s.refuses(Cl.INVALID_VALUE, "clCreateSubDevices", s.device, equally, 0, null, count);
            return;
        }
        s.call("clCreateSubDevices", s.device, equally, 0, null, count);
        MemorySegment parts = s.allocate(8L * count.get(JAVA_INT, 0));
        s.call("clCreateSubDevices", s.device, equally, count.get(JAVA_INT, 0), parts, null);
        Expect.atLeast("the number of sub-devices", count.get(JAVA_INT, 0), 1);
        for (long part : parts.toArray(JAVA_LONG)) {
            s.own("clReleaseDevice", part);
            Expect.equal(
                    "a sub-device's compute units", s.number("clGetDeviceInfo", part, Cl.DEVICE_MAX_COMPUTE_UNITS), 1);
            Expect.equal("its parent", s.number("clGetDeviceInfo", part, Cl.DEVICE_PARENT_DEVICE), s.device);
            Expect.longs("its partition type", s.query("clGetDeviceInfo", part, Cl.DEVICE_PARTITION_TYPE), equally);
        }
    }

    private static void timers(Session s) {
        s.needs("2.1");
        MemorySegment first = s.longs(0);
        MemorySegment second = s.longs(0);
        if (s.number("clGetPlatformInfo", s.platform, Cl.PLATFORM_HOST_TIMER_RESOLUTION) == 0) {
            s.refuses(Cl.INVALID_OPERATION, "clGetDeviceAndHostTimer", s.device, first, second);
            s.refuses(Cl.INVALID_OPERATION, "clGetHostTimer", s.device, first);
            return;
        }
        s.call("clGetDeviceAndHostTimer", s.device, s.longs(0), first);
        s.call("clGetHostTimer", s.device, second);
        Expect.atLeast("the later host time", second.get(JAVA_LONG, 0), first.get(JAVA_LONG, 0));
        s.refuses(Cl.INVALID_VALUE, "clGetHostTimer", s.device, null);
        s.refuses(Cl.INVALID_VALUE, "clGetDeviceAndHostTimer", s.device, null, second);
    }

    private static void extensionFunctions(Session s) {
        Expect.equal(
                "an unknown function's address", s.call("clGetExtensionFunctionAddress", "clNoSuchFunctionEXT"), 0);
        Expect.equal(
                "an unknown function's address",
                s.call("clGetExtensionFunctionAddressForPlatform", s.platform, "clNoSuchFunctionEXT"),
                0);
        Map<String, String> functions = Map.of(
                "cl_khr_subgroups",
                "clGetKernelSubGroupInfoKHR",
                "cl_khr_create_command_queue",
                "clCreateCommandQueueWithPropertiesKHR");
        functions.forEach((extension, function) -> Expect.that(
                !s.has(extension) || s.call("clGetExtensionFunctionAddressForPlatform", s.platform, function) != 0,
                extension + " is advertised, but " + function + " has no address"));
    }
}
