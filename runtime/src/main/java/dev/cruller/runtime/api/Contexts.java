package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_CONTEXT_DEVICES;
import static dev.cruller.runtime.Cl.CL_CONTEXT_INTEROP_USER_SYNC;
import static dev.cruller.runtime.Cl.CL_CONTEXT_NUM_DEVICES;
import static dev.cruller.runtime.Cl.CL_CONTEXT_PLATFORM;
import static dev.cruller.runtime.Cl.CL_CONTEXT_PROPERTIES;
import static dev.cruller.runtime.Cl.CL_CONTEXT_REFERENCE_COUNT;
import static dev.cruller.runtime.Cl.CL_FALSE;
import static dev.cruller.runtime.Cl.CL_INVALID_DEVICE;
import static dev.cruller.runtime.Cl.CL_INVALID_PLATFORM;
import static dev.cruller.runtime.Cl.CL_INVALID_PROPERTY;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_PRINTF_BUFFERSIZE_ARM;
import static dev.cruller.runtime.Cl.CL_PRINTF_CALLBACK_ARM;
import static dev.cruller.runtime.Cl.CL_TRUE;

import dev.cruller.runtime.checking.ContextChecker;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClPlatform;
import dev.cruller.runtime.objects.ContextListener;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.settings.SettingValues;
import java.util.LinkedHashSet;
import java.util.List;

/** The calls about contexts. */
public final class Contexts {
    private Contexts() {}

    /** CL_CONTEXT_PLATFORM must be the platform's handle. The caller's listener serves CL_PRINTF_CALLBACK_ARM. */
    public static ClContext create(
            long[] properties, List<ClDevice> devices, SettingValues settings, ContextListener listener) {
        Rules.require(!devices.isEmpty(), CL_INVALID_VALUE, "a context needs at least one device");
        ClPlatform platform = devices.getFirst().platform();
        checkProperties(platform, properties);
        for (ClDevice device : devices) {
            device.checkAlive();
            Rules.require(device.platform().equals(platform), CL_INVALID_DEVICE, "the devices' platforms differ");
        }
        return new ClContext(
                List.copyOf(new LinkedHashSet<>(devices)),
                properties,
                settings,
                listener,
                ContextChecker.of(settings, listener));
    }

    public static ClContext createFromType(
            ClPlatform platform, long[] properties, long type, SettingValues settings, ContextListener listener) {
        checkProperties(platform, properties);
        return new ClContext(
                Devices.ofType(platform, type), properties, settings, listener, ContextChecker.of(settings, listener));
    }

    public static Info info(ClContext context, int name) {
        context.checkAlive();
        return switch (name) {
            case CL_CONTEXT_REFERENCE_COUNT -> new Info.Int32(context.referenceCount());
            case CL_CONTEXT_NUM_DEVICES -> new Info.Int32(context.devices().size());
            case CL_CONTEXT_DEVICES -> new Info.Handles(context.devices());
            case CL_CONTEXT_PROPERTIES -> context.properties();
            default -> throw Rules.unknownQuery("a context", name);
        };
    }

    private static void checkProperties(ClPlatform platform, long[] properties) {
        PropertyList list = new PropertyList(
                properties,
                CL_INVALID_PROPERTY,
                CL_CONTEXT_PLATFORM,
                CL_CONTEXT_INTEROP_USER_SYNC,
                CL_PRINTF_CALLBACK_ARM,
                CL_PRINTF_BUFFERSIZE_ARM);
        Rules.require(
                list.get(CL_CONTEXT_PLATFORM, platform.handle()) == platform.handle(),
                CL_INVALID_PLATFORM,
                "CL_CONTEXT_PLATFORM is not Cruller's platform");
        long sync = list.get(CL_CONTEXT_INTEROP_USER_SYNC, CL_FALSE);
        Rules.require(
                sync == CL_FALSE || sync == CL_TRUE,
                CL_INVALID_PROPERTY,
                "CL_CONTEXT_INTEROP_USER_SYNC must be CL_TRUE or CL_FALSE");
        Rules.require(
                platform.target().has("cl_arm_printf")
                        || !(list.has(CL_PRINTF_CALLBACK_ARM) || list.has(CL_PRINTF_BUFFERSIZE_ARM)),
                CL_INVALID_PROPERTY,
                "the printf properties belong to cl_arm_printf, which is hidden");
    }
}
