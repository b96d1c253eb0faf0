package dev.cruller.abi.call;

import static dev.cruller.runtime.Cl.CL_CONTEXT_PLATFORM;
import static dev.cruller.runtime.Cl.CL_DEVICE_NOT_FOUND;
import static dev.cruller.runtime.Cl.CL_DEVICE_PARTITION_BY_COUNTS;
import static dev.cruller.runtime.Cl.CL_DEVICE_PARTITION_BY_COUNTS_LIST_END;
import static dev.cruller.runtime.Cl.CL_PRINTF_CALLBACK_ARM;

import dev.cruller.abi.host.Callback;
import dev.cruller.abi.host.HostMemory;
import dev.cruller.abi.table.EntryPoint;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.api.Contexts;
import dev.cruller.runtime.api.Devices;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.objects.ClPlatform;
import java.util.Arrays;
import java.util.List;

/** The platform, devices and contexts. */
final class PlatformCalls {
    private PlatformCalls() {}

    static void run(Call call) {
        switch (call.entry()) {
            case clGetPlatformIDs, clIcdGetPlatformIDsKHR ->
                list(call, List.of(call.dispatcher().platform()));
            case clGetPlatformInfo -> call.answer(Devices.platformInfo(call.platform(), call.integer()));
            case clGetExtensionFunctionAddress -> extensionFunction(call);
            case clGetExtensionFunctionAddressForPlatform -> {
                call.object(HandleType.PLATFORM);
                extensionFunction(call);
            }
            case clGetDeviceIDs -> deviceIds(call);
            case clGetDeviceInfo -> call.answer(Devices.infoOfItsVersion(call.device(), call.integer()));
            case clCreateSubDevices, clCreateSubDevicesEXT -> createSubDevices(call);
            case clRetainDevice, clRetainDeviceEXT -> call.device().retain();
            case clReleaseDevice, clReleaseDeviceEXT -> call.device().release();
            case clGetHostTimer -> {
                long time = Devices.timer(call.device());
                HostMemory.writeLong(call.pointer(), time);
            }
            case clGetDeviceAndHostTimer -> {
                long time = Devices.timer(call.device());
                long deviceTime = call.pointer();
                HostMemory.writeLong(call.pointer(), time);
                HostMemory.writeLong(deviceTime, time);
            }
            case clCreateContext -> {
                long[] properties = call.properties();
                List<ClDevice> devices = call.list(HandleType.DEVICE);
                ClPlatform platform = devices.getFirst().platform();
                namePlatform(call, properties, platform);
                call.returns(Contexts.create(properties, devices, platform.settings(), listener(call, properties)));
            }
            case clCreateContextFromType -> {
                ClPlatform platform = call.dispatcher().platform();
                long[] properties = call.properties();
                namePlatform(call, properties, platform);
                call.returns(Contexts.createFromType(
                        platform, properties, call.word(), platform.settings(), listener(call, properties)));
            }
            case clRetainContext -> call.context().retain();
            case clReleaseContext -> call.context().release();
            case clGetContextInfo -> call.answer(Contexts.info(call.context(), call.integer()));
            case clSetContextDestructorCallback -> call.destructorOf(call.context());
            default -> throw call.misrouted();
        }
    }

    private static void list(Call call, List<? extends ClObject> objects) {
        long capacity = call.capacity();
        long list = call.word();
        long count = call.word();
        Call.require(list == 0 || capacity > 0, "num_entries is 0, but the list is not NULL");
        Call.require(list != 0 || count != 0, "the list and the place for its length are both NULL");
        call.writeHandles(list, capacity, objects);
        HostMemory.writeInt(count, objects.size());
    }

    /** Hosts that ignore CL_DEVICE_NOT_FOUND still read the count. */
    private static void deviceIds(Call call) {
        List<ClDevice> devices;
        try {
            devices = Devices.ofType(call.platform(), call.word());
        } catch (ClException e) {
            if (e.code() == CL_DEVICE_NOT_FOUND) {
                list(call, List.of());
            }
            throw e;
        }
        list(call, devices);
    }

    /** Core functions are not extensions, but ocl-icd finds clGetPlatformInfo this way. */
    private static void extensionFunction(Call call) {
        EntryPoint entry = EntryPoint.named(call.string());
        if (entry != null && (entry == EntryPoint.clGetPlatformInfo || isOfferedExtension(entry))) {
            call.returns(call.dispatcher().address(entry));
        }
    }

    private static boolean isOfferedExtension(EntryPoint entry) {
        return entry.family() == EntryPoint.Family.BEIGNET
                || entry.family() == EntryPoint.Family.UNIFIED
                || entry == EntryPoint.clSetKernelArgDevicePointerEXT
                || (entry.family() != EntryPoint.Family.SHARING && entry.name().endsWith("KHR"));
    }

    private static void createSubDevices(Call call) {
        ClDevice device = call.device();
        long[] properties = partitionProperties(call.pointer());
        long capacity = call.capacity();
        long list = call.word();
        int count = Devices.partitionCount(device, properties);
        if (list != 0) {
            Call.require(capacity >= count, "the list has room for fewer than the " + count + " sub-devices");
            call.writeHandles(list, capacity, Devices.partition(device, properties));
        }
        HostMemory.writeInt(call.word(), count);
    }

    /** A list of counts has an end mark of its own, so it is not made of pairs. */
    private static long[] partitionProperties(long address) {
        if (HostMemory.readLong(address) != CL_DEVICE_PARTITION_BY_COUNTS) {
            return HostMemory.readProperties(address);
        }
        int length = 1;
        while (HostMemory.readLong(address + (long) Long.BYTES * length) != CL_DEVICE_PARTITION_BY_COUNTS_LIST_END) {
            length++;
        }
        return Arrays.copyOf(HostMemory.readLongs(address, length), length + 2);
    }

    /** Any platform of ours stands for that of the context, as it does in an argument. */
    private static void namePlatform(Call call, long[] properties, ClPlatform platform) {
        long handle = call.handle(platform);
        for (int i = 0; i + 1 < properties.length; i += 2) {
            if (properties[i] == CL_CONTEXT_PLATFORM
                    && call.dispatcher().handles().apply(properties[i + 1]) instanceof ClPlatform) {
                properties[i + 1] = handle;
            }
        }
    }

    /** Takes the callback arguments. With cl_arm_printf, the user data may be meant for that callback alone. */
    private static HostListener listener(Call call, long[] properties) {
        long printf = 0;
        for (int i = 0; i + 1 < properties.length; i += 2) {
            if (properties[i] == CL_PRINTF_CALLBACK_ARM) {
                printf = properties[i + 1];
            }
        }
        long errors = call.word();
        long userData = call.word();
        Call.require(errors != 0 || printf != 0 || userData == 0, "user_data is given, but pfn_notify is NULL");
        HostListener listener = new HostListener(
                errors == 0 ? null : new Callback(errors, userData),
                printf == 0 ? null : new Callback(printf, userData));
        call.reportTo(listener);
        return listener;
    }
}
