package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION;
import static dev.cruller.runtime.Cl.CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS;
import static dev.cruller.runtime.Cl.CL_DEVICE_NODE_MASK;
import static dev.cruller.runtime.Cl.CL_DEVICE_NOT_FOUND;
import static dev.cruller.runtime.Cl.CL_DEVICE_NUMERIC_VERSION;
import static dev.cruller.runtime.Cl.CL_DEVICE_PARTITION_BY_COUNTS;
import static dev.cruller.runtime.Cl.CL_DEVICE_PARTITION_BY_COUNTS_LIST_END;
import static dev.cruller.runtime.Cl.CL_DEVICE_PARTITION_EQUALLY;
import static dev.cruller.runtime.Cl.CL_DEVICE_PARTITION_FAILED;
import static dev.cruller.runtime.Cl.CL_DEVICE_TYPE;
import static dev.cruller.runtime.Cl.CL_DEVICE_TYPE_ACCELERATOR;
import static dev.cruller.runtime.Cl.CL_DEVICE_TYPE_ALL;
import static dev.cruller.runtime.Cl.CL_DEVICE_TYPE_CPU;
import static dev.cruller.runtime.Cl.CL_DEVICE_TYPE_CUSTOM;
import static dev.cruller.runtime.Cl.CL_DEVICE_TYPE_DEFAULT;
import static dev.cruller.runtime.Cl.CL_DEVICE_TYPE_GPU;
import static dev.cruller.runtime.Cl.CL_DEVICE_UUID;
import static dev.cruller.runtime.Cl.CL_INVALID_DEVICE_PARTITION_COUNT;
import static dev.cruller.runtime.Cl.CL_INVALID_DEVICE_TYPE;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_PLATFORM_EXTENSIONS;
import static dev.cruller.runtime.Cl.CL_PLATFORM_EXTENSIONS_WITH_VERSION;
import static dev.cruller.runtime.Cl.CL_PLATFORM_HOST_TIMER_RESOLUTION;
import static dev.cruller.runtime.Cl.CL_PLATFORM_ICD_SUFFIX_KHR;
import static dev.cruller.runtime.Cl.CL_PLATFORM_NAME;
import static dev.cruller.runtime.Cl.CL_PLATFORM_NUMERIC_VERSION;
import static dev.cruller.runtime.Cl.CL_PLATFORM_PROFILE;
import static dev.cruller.runtime.Cl.CL_PLATFORM_VENDOR;
import static dev.cruller.runtime.Cl.CL_PLATFORM_VERSION;

import dev.cruller.runtime.ClException;
import dev.cruller.runtime.checking.DeviceSearch;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClPlatform;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.profile.Capability;
import dev.cruller.runtime.profile.DeviceType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The calls about the platform and its devices. */
public final class Devices {
    private static final long KNOWN_TYPES = CL_DEVICE_TYPE_DEFAULT
            | CL_DEVICE_TYPE_CPU
            | CL_DEVICE_TYPE_GPU
            | CL_DEVICE_TYPE_ACCELERATOR
            | CL_DEVICE_TYPE_CUSTOM;

    private Devices() {}

    public static Info platformInfo(ClPlatform platform, int name) {
        return switch (name) {
            case CL_PLATFORM_PROFILE -> new Info.Text(Identity.PROFILE);
            case CL_PLATFORM_VERSION -> new Info.Text(Identity.openClVersion(platform.target()));
            case CL_PLATFORM_NUMERIC_VERSION -> new Info.Int32(Identity.numericVersion(platform.target()));
            case CL_PLATFORM_NAME, CL_PLATFORM_VENDOR -> new Info.Text(Identity.NAME);
            case CL_PLATFORM_EXTENSIONS -> Identity.extensionNames(platform.target());
            case CL_PLATFORM_EXTENSIONS_WITH_VERSION -> Identity.extensionVersions(platform.target());
            case CL_PLATFORM_HOST_TIMER_RESOLUTION -> new Info.Int64(1);
            case CL_PLATFORM_ICD_SUFFIX_KHR -> new Info.Text("CRULLER");
            default -> throw Rules.unknownQuery("a platform", name);
        };
    }

    /** clGetDeviceIDs. */
    public static List<ClDevice> ofType(ClPlatform platform, long type) {
        Rules.require(
                type == CL_DEVICE_TYPE_ALL || type == -1 || (type != 0 && (type & ~KNOWN_TYPES) == 0),
                CL_INVALID_DEVICE_TYPE,
                "there is no such type of device");
        DeviceType own = platform.profile().type();
        DeviceSearch.asked(platform, type, (type & (own.bit() | CL_DEVICE_TYPE_DEFAULT)) != 0);
        if ((type & own.bit()) != 0) {
            return platform.devices();
        }
        if ((type & CL_DEVICE_TYPE_DEFAULT) == 0) {
            throw new ClException(
                    CL_DEVICE_NOT_FOUND,
                    "Cruller's device has the type " + own + "; the setting 'device-type' changes that");
        }
        return List.of(platform.device());
    }

    public static Info info(ClDevice device, int name) {
        device.checkAlive();
        return new DeviceInfo(device).get(name);
    }

    /** As {@link #info}, but a device that poses as OpenCL 1.2 knows no later query, unless an extension of its brings it. */
    public static Info infoOfItsVersion(ClDevice device, int name) {
        if (name == CL_DEVICE_TYPE) {
            DeviceSearch.sawType(device.platform());
        }
        boolean later =
                name >= CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS && name <= CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED;
        if (later
                && !device.platform().profile().modern()
                && !device.platform().target().has(extensionWith(name))) {
            throw Rules.unknownQuery("an OpenCL 1.2 device", name);
        }
        return info(device, name);
    }

    private static String extensionWith(int query) {
        if (query >= CL_DEVICE_NUMERIC_VERSION && query <= CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION) {
            return "cl_khr_extended_versioning";
        }
        return query >= CL_DEVICE_UUID && query <= CL_DEVICE_NODE_MASK ? "cl_khr_device_uuid" : "";
    }

    /** How many sub-devices {@link #partition} would make. */
    public static int partitionCount(ClDevice device, long[] properties) {
        return shares(device, properties).size();
    }

    public static List<ClDevice> partition(ClDevice device, long[] properties) {
        List<Integer> shares = shares(device, properties);
        int length = properties[0] == CL_DEVICE_PARTITION_EQUALLY ? 3 : shares.size() + 3;
        List<ClDevice> parts = new ArrayList<>();
        for (int units : shares) {
            parts.add(new ClDevice(device, units, Arrays.copyOf(properties, length)));
        }
        return parts;
    }

    /** The host's timer, which is also the device's. */
    public static long timer(ClDevice device) {
        device.checkAlive();
        return System.nanoTime();
    }

    /** The compute units of each sub-device. */
    private static List<Integer> shares(ClDevice device, long[] properties) {
        device.checkAlive();
        Rules.require(
                device.platform().profile().has(Capability.SUB_DEVICES),
                CL_INVALID_VALUE,
                "the device's profile has no sub-devices");
        Rules.require(properties.length >= 2, CL_INVALID_VALUE, "the properties name no way to partition");
        int units = device.computeUnits();
        if (properties[0] == CL_DEVICE_PARTITION_EQUALLY) {
            long each = properties[1];
            checkEnd(properties, 2);
            Rules.require(each > 0, CL_INVALID_VALUE, "each part needs at least one compute unit");
            if (each >= units) {
                throw new ClException(
                        each == units ? CL_DEVICE_PARTITION_FAILED : CL_INVALID_DEVICE_PARTITION_COUNT,
                        "each part must have fewer compute units than the device's " + units);
            }
            return Collections.nCopies(units / (int) each, (int) each);
        }
        Rules.require(
                properties[0] == CL_DEVICE_PARTITION_BY_COUNTS,
                CL_INVALID_VALUE,
                "the device can be partitioned only equally or by counts");
        List<Integer> shares = new ArrayList<>();
        long left = units;
        for (int i = 1; i < properties.length && properties[i] != CL_DEVICE_PARTITION_BY_COUNTS_LIST_END; i++) {
            if (properties[i] < 0 || properties[i] > left) {
                throw new ClException(
                        CL_INVALID_DEVICE_PARTITION_COUNT,
                        "the counts must be positive and add up to at most " + units);
            }
            left -= properties[i];
            shares.add((int) properties[i]);
        }
        Rules.require(!shares.isEmpty(), CL_INVALID_DEVICE_PARTITION_COUNT, "the list of counts is empty");
        checkEnd(properties, shares.size() + 2);
        return shares;
    }

    private static void checkEnd(long[] properties, int end) {
        Rules.require(
                end >= properties.length || properties[end] == 0,
                CL_INVALID_VALUE,
                "the properties name more than one way to partition");
    }
}
