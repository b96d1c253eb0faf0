package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_CAPABILITY_DEVICE_SIDE_ENQUEUE_KHR;
import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR;
import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR;
import static dev.cruller.runtime.Cl.CL_DEVICE_ADDRESS_BITS;
import static dev.cruller.runtime.Cl.CL_DEVICE_ATOMIC_FENCE_CAPABILITIES;
import static dev.cruller.runtime.Cl.CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES;
import static dev.cruller.runtime.Cl.CL_DEVICE_ATOMIC_ORDER_ACQ_REL;
import static dev.cruller.runtime.Cl.CL_DEVICE_ATOMIC_ORDER_RELAXED;
import static dev.cruller.runtime.Cl.CL_DEVICE_ATOMIC_ORDER_SEQ_CST;
import static dev.cruller.runtime.Cl.CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES;
import static dev.cruller.runtime.Cl.CL_DEVICE_ATOMIC_SCOPE_DEVICE;
import static dev.cruller.runtime.Cl.CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP;
import static dev.cruller.runtime.Cl.CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM;
import static dev.cruller.runtime.Cl.CL_DEVICE_AVAILABLE;
import static dev.cruller.runtime.Cl.CL_DEVICE_BUILT_IN_KERNELS;
import static dev.cruller.runtime.Cl.CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION;
import static dev.cruller.runtime.Cl.CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR;
import static dev.cruller.runtime.Cl.CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR;
import static dev.cruller.runtime.Cl.CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR;
import static dev.cruller.runtime.Cl.CL_DEVICE_COMPILER_AVAILABLE;
import static dev.cruller.runtime.Cl.CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL;
import static dev.cruller.runtime.Cl.CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES;
import static dev.cruller.runtime.Cl.CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL;
import static dev.cruller.runtime.Cl.CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT;
import static dev.cruller.runtime.Cl.CL_DEVICE_DOUBLE_FP_CONFIG;
import static dev.cruller.runtime.Cl.CL_DEVICE_ENDIAN_LITTLE;
import static dev.cruller.runtime.Cl.CL_DEVICE_ERROR_CORRECTION_SUPPORT;
import static dev.cruller.runtime.Cl.CL_DEVICE_EXECUTION_CAPABILITIES;
import static dev.cruller.runtime.Cl.CL_DEVICE_EXTENSIONS;
import static dev.cruller.runtime.Cl.CL_DEVICE_EXTENSIONS_WITH_VERSION;
import static dev.cruller.runtime.Cl.CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT;
import static dev.cruller.runtime.Cl.CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT;
import static dev.cruller.runtime.Cl.CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT;
import static dev.cruller.runtime.Cl.CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE;
import static dev.cruller.runtime.Cl.CL_DEVICE_GLOBAL_MEM_CACHE_SIZE;
import static dev.cruller.runtime.Cl.CL_DEVICE_GLOBAL_MEM_CACHE_TYPE;
import static dev.cruller.runtime.Cl.CL_DEVICE_GLOBAL_MEM_SIZE;
import static dev.cruller.runtime.Cl.CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE;
import static dev.cruller.runtime.Cl.CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT;
import static dev.cruller.runtime.Cl.CL_DEVICE_HALF_FP_CONFIG;
import static dev.cruller.runtime.Cl.CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL;
import static dev.cruller.runtime.Cl.CL_DEVICE_HOST_UNIFIED_MEMORY;
import static dev.cruller.runtime.Cl.CL_DEVICE_ILS_WITH_VERSION;
import static dev.cruller.runtime.Cl.CL_DEVICE_IL_VERSION;
import static dev.cruller.runtime.Cl.CL_DEVICE_IMAGE2D_MAX_HEIGHT;
import static dev.cruller.runtime.Cl.CL_DEVICE_IMAGE2D_MAX_WIDTH;
import static dev.cruller.runtime.Cl.CL_DEVICE_IMAGE3D_MAX_DEPTH;
import static dev.cruller.runtime.Cl.CL_DEVICE_IMAGE3D_MAX_HEIGHT;
import static dev.cruller.runtime.Cl.CL_DEVICE_IMAGE3D_MAX_WIDTH;
import static dev.cruller.runtime.Cl.CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT;
import static dev.cruller.runtime.Cl.CL_DEVICE_IMAGE_MAX_ARRAY_SIZE;
import static dev.cruller.runtime.Cl.CL_DEVICE_IMAGE_MAX_BUFFER_SIZE;
import static dev.cruller.runtime.Cl.CL_DEVICE_IMAGE_PITCH_ALIGNMENT;
import static dev.cruller.runtime.Cl.CL_DEVICE_IMAGE_SUPPORT;
import static dev.cruller.runtime.Cl.CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED;
import static dev.cruller.runtime.Cl.CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT;
import static dev.cruller.runtime.Cl.CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES;
import static dev.cruller.runtime.Cl.CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT;
import static dev.cruller.runtime.Cl.CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED;
import static dev.cruller.runtime.Cl.CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR;
import static dev.cruller.runtime.Cl.CL_DEVICE_KERNEL_CLOCK_SCOPE_DEVICE_KHR;
import static dev.cruller.runtime.Cl.CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR;
import static dev.cruller.runtime.Cl.CL_DEVICE_KERNEL_CLOCK_SCOPE_WORK_GROUP_KHR;
import static dev.cruller.runtime.Cl.CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED;
import static dev.cruller.runtime.Cl.CL_DEVICE_LINKER_AVAILABLE;
import static dev.cruller.runtime.Cl.CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT;
import static dev.cruller.runtime.Cl.CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT;
import static dev.cruller.runtime.Cl.CL_DEVICE_LOCAL_MEM_SIZE;
import static dev.cruller.runtime.Cl.CL_DEVICE_LOCAL_MEM_TYPE;
import static dev.cruller.runtime.Cl.CL_DEVICE_LUID;
import static dev.cruller.runtime.Cl.CL_DEVICE_LUID_VALID;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_CLOCK_FREQUENCY;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_COMPUTE_UNITS;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_CONSTANT_ARGS;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_MEM_ALLOC_SIZE;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_NUM_SUB_GROUPS;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_ON_DEVICE_EVENTS;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_ON_DEVICE_QUEUES;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_PARAMETER_SIZE;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_PIPE_ARGS;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_READ_IMAGE_ARGS;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_SAMPLERS;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_WORK_GROUP_SIZE;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_WORK_ITEM_SIZES;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_WRITE_IMAGE_ARGS;
import static dev.cruller.runtime.Cl.CL_DEVICE_MEM_BASE_ADDR_ALIGN;
import static dev.cruller.runtime.Cl.CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE;
import static dev.cruller.runtime.Cl.CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR;
import static dev.cruller.runtime.Cl.CL_DEVICE_NAME;
import static dev.cruller.runtime.Cl.CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR;
import static dev.cruller.runtime.Cl.CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE;
import static dev.cruller.runtime.Cl.CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT;
import static dev.cruller.runtime.Cl.CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF;
import static dev.cruller.runtime.Cl.CL_DEVICE_NATIVE_VECTOR_WIDTH_INT;
import static dev.cruller.runtime.Cl.CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG;
import static dev.cruller.runtime.Cl.CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT;
import static dev.cruller.runtime.Cl.CL_DEVICE_NODE_MASK;
import static dev.cruller.runtime.Cl.CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT;
import static dev.cruller.runtime.Cl.CL_DEVICE_NUMERIC_VERSION;
import static dev.cruller.runtime.Cl.CL_DEVICE_OPENCL_C_ALL_VERSIONS;
import static dev.cruller.runtime.Cl.CL_DEVICE_OPENCL_C_FEATURES;
import static dev.cruller.runtime.Cl.CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR;
import static dev.cruller.runtime.Cl.CL_DEVICE_OPENCL_C_VERSION;
import static dev.cruller.runtime.Cl.CL_DEVICE_PARENT_DEVICE;
import static dev.cruller.runtime.Cl.CL_DEVICE_PARTITION_AFFINITY_DOMAIN;
import static dev.cruller.runtime.Cl.CL_DEVICE_PARTITION_BY_COUNTS;
import static dev.cruller.runtime.Cl.CL_DEVICE_PARTITION_EQUALLY;
import static dev.cruller.runtime.Cl.CL_DEVICE_PARTITION_MAX_SUB_DEVICES;
import static dev.cruller.runtime.Cl.CL_DEVICE_PARTITION_PROPERTIES;
import static dev.cruller.runtime.Cl.CL_DEVICE_PARTITION_TYPE;
import static dev.cruller.runtime.Cl.CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS;
import static dev.cruller.runtime.Cl.CL_DEVICE_PIPE_MAX_PACKET_SIZE;
import static dev.cruller.runtime.Cl.CL_DEVICE_PIPE_SUPPORT;
import static dev.cruller.runtime.Cl.CL_DEVICE_PLANAR_YUV_MAX_HEIGHT_INTEL;
import static dev.cruller.runtime.Cl.CL_DEVICE_PLANAR_YUV_MAX_WIDTH_INTEL;
import static dev.cruller.runtime.Cl.CL_DEVICE_PLATFORM;
import static dev.cruller.runtime.Cl.CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT;
import static dev.cruller.runtime.Cl.CL_DEVICE_PREFERRED_INTEROP_USER_SYNC;
import static dev.cruller.runtime.Cl.CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT;
import static dev.cruller.runtime.Cl.CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT;
import static dev.cruller.runtime.Cl.CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR;
import static dev.cruller.runtime.Cl.CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE;
import static dev.cruller.runtime.Cl.CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT;
import static dev.cruller.runtime.Cl.CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF;
import static dev.cruller.runtime.Cl.CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT;
import static dev.cruller.runtime.Cl.CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG;
import static dev.cruller.runtime.Cl.CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT;
import static dev.cruller.runtime.Cl.CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE;
import static dev.cruller.runtime.Cl.CL_DEVICE_PRINTF_BUFFER_SIZE;
import static dev.cruller.runtime.Cl.CL_DEVICE_PROFILE;
import static dev.cruller.runtime.Cl.CL_DEVICE_PROFILING_TIMER_RESOLUTION;
import static dev.cruller.runtime.Cl.CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE;
import static dev.cruller.runtime.Cl.CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE;
import static dev.cruller.runtime.Cl.CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES;
import static dev.cruller.runtime.Cl.CL_DEVICE_QUEUE_ON_HOST_PROPERTIES;
import static dev.cruller.runtime.Cl.CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT;
import static dev.cruller.runtime.Cl.CL_DEVICE_QUEUE_SUPPORTED;
import static dev.cruller.runtime.Cl.CL_DEVICE_REFERENCE_COUNT;
import static dev.cruller.runtime.Cl.CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL;
import static dev.cruller.runtime.Cl.CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL;
import static dev.cruller.runtime.Cl.CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT;
import static dev.cruller.runtime.Cl.CL_DEVICE_SINGLE_FP_CONFIG;
import static dev.cruller.runtime.Cl.CL_DEVICE_SPIRV_CAPABILITIES;
import static dev.cruller.runtime.Cl.CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS;
import static dev.cruller.runtime.Cl.CL_DEVICE_SPIRV_EXTENSIONS;
import static dev.cruller.runtime.Cl.CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS;
import static dev.cruller.runtime.Cl.CL_DEVICE_SUB_GROUP_SIZES_INTEL;
import static dev.cruller.runtime.Cl.CL_DEVICE_SVM_ATOMICS;
import static dev.cruller.runtime.Cl.CL_DEVICE_SVM_CAPABILITIES;
import static dev.cruller.runtime.Cl.CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
import static dev.cruller.runtime.Cl.CL_DEVICE_SVM_FINE_GRAIN_BUFFER;
import static dev.cruller.runtime.Cl.CL_DEVICE_TYPE;
import static dev.cruller.runtime.Cl.CL_DEVICE_UUID;
import static dev.cruller.runtime.Cl.CL_DEVICE_VENDOR;
import static dev.cruller.runtime.Cl.CL_DEVICE_VENDOR_ID;
import static dev.cruller.runtime.Cl.CL_DEVICE_VERSION;
import static dev.cruller.runtime.Cl.CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT;
import static dev.cruller.runtime.Cl.CL_DRIVER_UUID;
import static dev.cruller.runtime.Cl.CL_DRIVER_VERSION;
import static dev.cruller.runtime.Cl.CL_EXEC_KERNEL;
import static dev.cruller.runtime.Cl.CL_EXEC_NATIVE_KERNEL;
import static dev.cruller.runtime.Cl.CL_FALSE;
import static dev.cruller.runtime.Cl.CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
import static dev.cruller.runtime.Cl.CL_FP_DENORM;
import static dev.cruller.runtime.Cl.CL_FP_FMA;
import static dev.cruller.runtime.Cl.CL_FP_INF_NAN;
import static dev.cruller.runtime.Cl.CL_FP_ROUND_TO_INF;
import static dev.cruller.runtime.Cl.CL_FP_ROUND_TO_NEAREST;
import static dev.cruller.runtime.Cl.CL_FP_ROUND_TO_ZERO;
import static dev.cruller.runtime.Cl.CL_GLOBAL;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_LOCAL;
import static dev.cruller.runtime.Cl.CL_LUID_SIZE;
import static dev.cruller.runtime.Cl.CL_READ_WRITE_CACHE;
import static dev.cruller.runtime.Cl.CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL;
import static dev.cruller.runtime.Cl.CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL;

import dev.cruller.findings.Check;
import dev.cruller.frontend.options.Target;
import dev.cruller.runtime.Extensions;
import dev.cruller.runtime.intel.MotionEstimation;
import dev.cruller.runtime.intel.PlanarImages;
import dev.cruller.runtime.memory.MemoryPool;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.profile.Capability;
import dev.cruller.runtime.profile.DeviceType;
import dev.cruller.runtime.profile.Limit;
import dev.cruller.runtime.profile.Profile;
import dev.cruller.runtime.program.IlModule;
import dev.cruller.spirv.SpirvDevice;
import java.lang.foreign.MemorySegment;
import java.util.Collections;

/** The answers of {@code clGetDeviceInfo}, by topic. Each topic passes on the names that are not its own. */
final class DeviceInfo {
    private static final long IEEE_754 = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_FMA;
    private static final long ALL_ROUNDING = CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF;

    private final ClDevice device;
    private final Target target;
    private final Profile profile;

    DeviceInfo(ClDevice device) {
        this.device = device;
        this.target = device.platform().target();
        this.profile = device.platform().profile();
    }

    Info get(int name) {
        return switch (name) {
            case CL_DEVICE_TYPE -> wide(profile.type().bit());
            case CL_DEVICE_NAME ->
                new Info.Text(profile.name().isEmpty() ? Identity.NAME + " " + profile.type() : profile.name());
            case CL_DEVICE_VENDOR -> new Info.Text(profile.vendor().isEmpty() ? Identity.NAME : profile.vendor());
            case CL_DEVICE_VENDOR_ID -> word(profile.get(Limit.VENDOR_ID));
            case CL_DEVICE_PROFILE -> new Info.Text(Identity.PROFILE);
            case CL_DEVICE_VERSION -> new Info.Text(Identity.openClVersion(target));
            case CL_DRIVER_VERSION -> new Info.Text(Identity.RELEASE);
            case CL_DEVICE_NUMERIC_VERSION -> word(Identity.numericVersion(target));
            case CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR -> word(Identity.version(1, 2));
            case CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED -> new Info.Text("v0000-01-01-00");
            case CL_DEVICE_EXTENSIONS -> Identity.extensionNames(target);
            case CL_DEVICE_EXTENSIONS_WITH_VERSION -> Identity.extensionVersions(target);
            case CL_DEVICE_PLATFORM -> new Info.Handle(device.platform());
            case CL_DEVICE_AVAILABLE -> Info.of(true);
            case CL_DEVICE_REFERENCE_COUNT -> word(device.referenceCount());
            case CL_DEVICE_PARENT_DEVICE -> new Info.Handle(device.parent());
            case CL_DEVICE_MAX_COMPUTE_UNITS -> word(device.computeUnits());
            case CL_DEVICE_PARTITION_MAX_SUB_DEVICES ->
                word(profile.has(Capability.SUB_DEVICES) ? device.computeUnits() : 0);
            case CL_DEVICE_PARTITION_PROPERTIES ->
                profile.has(Capability.SUB_DEVICES)
                        ? Info.sizes(CL_DEVICE_PARTITION_EQUALLY, CL_DEVICE_PARTITION_BY_COUNTS)
                        : Info.sizes(0);
            case CL_DEVICE_PARTITION_AFFINITY_DOMAIN -> wide(0);
            case CL_DEVICE_PARTITION_TYPE -> device.partitionType();
            default -> execution(name);
        };
    }

    private Info execution(int name) {
        return switch (name) {
            case CL_DEVICE_MAX_CLOCK_FREQUENCY -> word(profile.get(Limit.MAX_CLOCK_FREQUENCY));
            case CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS -> word(3);
            case CL_DEVICE_MAX_WORK_GROUP_SIZE -> wide(profile.get(Limit.MAX_WORK_GROUP_SIZE));
            case CL_DEVICE_MAX_WORK_ITEM_SIZES ->
                Info.sizes(
                        profile.itemSizes().x(),
                        profile.itemSizes().y(),
                        profile.itemSizes().z());
            case CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE ->
                wide(profile.get(Limit.PREFERRED_WORK_GROUP_SIZE_MULTIPLE));
            case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT -> Info.of(profile.has(Capability.NON_UNIFORM_WORK_GROUPS));
            case CL_DEVICE_PREFERRED_INTEROP_USER_SYNC -> Info.of(true);
            case CL_DEVICE_MAX_NUM_SUB_GROUPS ->
                word(ifHas(
                        "__opencl_c_subgroups",
                        Math.ceilDiv(
                                profile.get(Limit.MAX_WORK_GROUP_SIZE),
                                profile.subGroupSizes().getFirst())));
            case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS -> Info.of(target.has("cl_khr_subgroups"));
            case CL_DEVICE_EXECUTION_CAPABILITIES ->
                wide(CL_EXEC_KERNEL | (profile.has(Capability.NATIVE_KERNELS) ? CL_EXEC_NATIVE_KERNEL : 0));
            case CL_DEVICE_QUEUE_ON_HOST_PROPERTIES -> wide(Queues.offeredFlags(profile));
            case CL_DEVICE_PROFILING_TIMER_RESOLUTION -> wide(1);
            case CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES -> wide(ofDeviceQueues(Queues.HOST_FLAGS));
            case CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES ->
                wide(ofDeviceQueues(CL_DEVICE_QUEUE_SUPPORTED | CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT));
            case CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE -> word(ofDeviceQueues(DeviceQueues.preferredSize(profile)));
            case CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE ->
                word(ofDeviceQueues(profile.get(Limit.QUEUE_ON_DEVICE_MAX_SIZE)));
            case CL_DEVICE_MAX_ON_DEVICE_QUEUES -> word(ofDeviceQueues(profile.get(Limit.MAX_ON_DEVICE_QUEUES)));
            case CL_DEVICE_MAX_ON_DEVICE_EVENTS -> word(ofDeviceQueues(profile.get(Limit.MAX_ON_DEVICE_EVENTS)));
            default -> language(name);
        };
    }

    private Info language(int name) {
        return switch (name) {
            case CL_DEVICE_COMPILER_AVAILABLE, CL_DEVICE_LINKER_AVAILABLE -> Info.of(true);
            case CL_DEVICE_OPENCL_C_VERSION -> new Info.Text("OpenCL C 1.2 " + Identity.NAME);
            case CL_DEVICE_OPENCL_C_ALL_VERSIONS ->
                Identity.languageVersions(
                        target,
                        Extensions.hasAllOf2(target)
                                && profile.has(Capability.SVM)
                                && profile.has(Capability.NON_UNIFORM_WORK_GROUPS));
            case CL_DEVICE_OPENCL_C_FEATURES -> Identity.versions(target.features(), Identity.version(3, 0));
            case CL_DEVICE_IL_VERSION -> Identity.ilNames(target);
            case CL_DEVICE_ILS_WITH_VERSION -> Identity.ilVersions(target);
            case CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS ->
                of("cl_khr_spirv_queries", new Info.Texts(SpirvDevice.INSTRUCTION_SETS));
            case CL_DEVICE_SPIRV_EXTENSIONS ->
                of(
                        "cl_khr_spirv_queries",
                        new Info.Texts(IlModule.device(target).extensions()));
            case CL_DEVICE_SPIRV_CAPABILITIES ->
                of(
                        "cl_khr_spirv_queries",
                        new Info.Int32s(IlModule.device(target).capabilities()));
            case CL_DEVICE_BUILT_IN_KERNELS -> new Info.Text(String.join(";", MotionEstimation.kernelNames(target)));
            case CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION ->
                Identity.versions(MotionEstimation.kernelNames(target), Identity.version(1, 0));
            case CL_DEVICE_MAX_PARAMETER_SIZE -> wide(profile.get(Limit.MAX_PARAMETER_SIZE));
            case CL_DEVICE_PRINTF_BUFFER_SIZE -> wide(profile.get(Limit.PRINTF_BUFFER_SIZE));
            case CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT ->
                Info.of(target.has("__opencl_c_work_group_collective_functions"));
            case CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT -> Info.of(target.has("__opencl_c_generic_address_space"));
            case CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES -> wide(atomics());
            case CL_DEVICE_ATOMIC_FENCE_CAPABILITIES ->
                wide(atomics() | CL_DEVICE_ATOMIC_ORDER_ACQ_REL | CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM);
            case CL_DEVICE_SINGLE_FP_CONFIG -> wide(IEEE_754 | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
            case CL_DEVICE_DOUBLE_FP_CONFIG -> wide(ifHas("cl_khr_fp64", IEEE_754 | ALL_ROUNDING));
            case CL_DEVICE_HALF_FP_CONFIG -> wide(ifHas("cl_khr_fp16", IEEE_754));
            case CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR ->
                word(profile.get(Limit.PREFERRED_VECTOR_WIDTH_CHAR));
            case CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT ->
                word(profile.get(Limit.PREFERRED_VECTOR_WIDTH_SHORT));
            case CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT, CL_DEVICE_NATIVE_VECTOR_WIDTH_INT ->
                word(profile.get(Limit.PREFERRED_VECTOR_WIDTH_INT));
            case CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG ->
                word(profile.get(Limit.PREFERRED_VECTOR_WIDTH_LONG));
            case CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT ->
                word(profile.get(Limit.PREFERRED_VECTOR_WIDTH_FLOAT));
            case CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE ->
                word(ifHas("cl_khr_fp64", profile.get(Limit.PREFERRED_VECTOR_WIDTH_DOUBLE)));
            case CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF ->
                word(ifHas("cl_khr_fp16", profile.get(Limit.PREFERRED_VECTOR_WIDTH_HALF)));

            default -> memory(name);
        };
    }

    private Info memory(int name) {
        return switch (name) {
            case CL_DEVICE_ADDRESS_BITS -> word(64);
            case CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE -> word(profile.get(Limit.GLOBAL_MEM_CACHELINE_SIZE));
            case CL_DEVICE_ENDIAN_LITTLE -> Info.of(true);
            case CL_DEVICE_HOST_UNIFIED_MEMORY ->
                Info.of(profile.has(Capability.HOST_UNIFIED_MEMORY)
                        && !device.platform().settings().checks().has(Check.HOST_MEMORY));
            case CL_DEVICE_ERROR_CORRECTION_SUPPORT -> Info.of(false);
            case CL_DEVICE_GLOBAL_MEM_SIZE -> wide(profile.get(Limit.GLOBAL_MEM_SIZE));
            case CL_DEVICE_MAX_MEM_ALLOC_SIZE -> wide(profile.get(Limit.MAX_MEM_ALLOC_SIZE));
            case CL_DEVICE_GLOBAL_MEM_CACHE_TYPE -> word(CL_READ_WRITE_CACHE);
            case CL_DEVICE_GLOBAL_MEM_CACHE_SIZE -> wide(profile.get(Limit.GLOBAL_MEM_CACHE_SIZE));
            case CL_DEVICE_MEM_BASE_ADDR_ALIGN -> word(profile.get(Limit.MEM_BASE_ADDR_ALIGN));
            case CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE -> word(MemoryPool.ALIGNMENT);
            case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE -> wide(profile.get(Limit.MAX_CONSTANT_BUFFER_SIZE));
            case CL_DEVICE_MAX_CONSTANT_ARGS -> word(profile.get(Limit.MAX_CONSTANT_ARGS));
            case CL_DEVICE_LOCAL_MEM_TYPE -> word(profile.type() == DeviceType.CPU ? CL_GLOBAL : CL_LOCAL);
            case CL_DEVICE_LOCAL_MEM_SIZE -> wide(profile.get(Limit.LOCAL_MEM_SIZE));
            case CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE ->
                wide(ifHas("__opencl_c_program_scope_global_variables", profile.get(Limit.MAX_GLOBAL_VARIABLE_SIZE)));
            case CL_DEVICE_SVM_CAPABILITIES ->
                wide((profile.has(Capability.SVM) ? CL_DEVICE_SVM_COARSE_GRAIN_BUFFER : 0)
                        | (profile.has(Capability.FINE_GRAIN_SVM) ? CL_DEVICE_SVM_FINE_GRAIN_BUFFER : 0)
                        | (profile.has(Capability.SVM_ATOMICS) ? CL_DEVICE_SVM_ATOMICS : 0));
            case CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT,
                    CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT,
                    CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT -> word(0);
            case CL_DEVICE_PIPE_SUPPORT -> Info.of(target.has("__opencl_c_pipes"));
            case CL_DEVICE_MAX_PIPE_ARGS -> word(ifHas("__opencl_c_pipes", profile.get(Limit.MAX_PIPE_ARGS)));
            case CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS -> word(ifHas("__opencl_c_pipes", 1));
            case CL_DEVICE_PIPE_MAX_PACKET_SIZE ->
                word(ifHas("__opencl_c_pipes", profile.get(Limit.PIPE_MAX_PACKET_SIZE)));
            default -> images(name);
        };
    }

    private Info images(int name) {
        return switch (name) {
            case CL_DEVICE_IMAGE_SUPPORT -> Info.of(target.has(Images.FEATURE));
            case CL_DEVICE_MAX_READ_IMAGE_ARGS -> word(ofImages(Limit.MAX_READ_IMAGE_ARGS));
            case CL_DEVICE_MAX_WRITE_IMAGE_ARGS -> word(ofImages(Limit.MAX_WRITE_IMAGE_ARGS));
            case CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS ->
                word(ifHas("__opencl_c_read_write_images", profile.get(Limit.MAX_READ_WRITE_IMAGE_ARGS)));
            case CL_DEVICE_MAX_SAMPLERS -> word(ofImages(Limit.MAX_SAMPLERS));
            case CL_DEVICE_IMAGE2D_MAX_WIDTH -> wide(ofImages(Limit.IMAGE2D_MAX_WIDTH));
            case CL_DEVICE_IMAGE2D_MAX_HEIGHT -> wide(ofImages(Limit.IMAGE2D_MAX_HEIGHT));
            case CL_DEVICE_IMAGE3D_MAX_WIDTH -> wide(ofImages(Limit.IMAGE3D_MAX_WIDTH));
            case CL_DEVICE_IMAGE3D_MAX_HEIGHT -> wide(ofImages(Limit.IMAGE3D_MAX_HEIGHT));
            case CL_DEVICE_IMAGE3D_MAX_DEPTH -> wide(ofImages(Limit.IMAGE3D_MAX_DEPTH));
            case CL_DEVICE_IMAGE_MAX_BUFFER_SIZE -> wide(ofImages(Limit.IMAGE_MAX_BUFFER_SIZE));
            case CL_DEVICE_IMAGE_MAX_ARRAY_SIZE -> wide(ofImages(Limit.IMAGE_MAX_ARRAY_SIZE));
            case CL_DEVICE_IMAGE_PITCH_ALIGNMENT ->
                word(ifHas("cl_khr_image2d_from_buffer", profile.get(Limit.IMAGE_PITCH_ALIGNMENT)));
            case CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT ->
                word(ifHas("cl_khr_image2d_from_buffer", profile.get(Limit.IMAGE_BASE_ADDRESS_ALIGNMENT)));
            default -> extensions(name);
        };
    }

    private Info extensions(int name) {
        return switch (name) {
            case CL_DEVICE_UUID -> of("cl_khr_device_uuid", Identity.uuid(Identity.NAME + " " + rootIndex()));
            case CL_DRIVER_UUID -> of("cl_khr_device_uuid", Identity.uuid(Identity.NAME + " " + Identity.RELEASE));
            case CL_DEVICE_LUID ->
                of("cl_khr_device_uuid", new Info.Bytes(MemorySegment.ofArray(new byte[CL_LUID_SIZE])));
            case CL_DEVICE_LUID_VALID, CL_DEVICE_NODE_MASK -> of("cl_khr_device_uuid", word(0));
            case CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES ->
                of(
                        "cl_khr_integer_dot_product",
                        wide(CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED
                                | ifHas(
                                        "__opencl_c_integer_dot_product_input_4x8bit",
                                        CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT)));
            case CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT,
                    CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED ->
                of("cl_khr_integer_dot_product", new Info.Int32s(Collections.nCopies(6, CL_FALSE)));
            case CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL,
                    CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL,
                    CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL,
                    CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL ->
                of(
                        UnifiedMemory.EXTENSION,
                        wide(CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL | CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL));
            case CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL -> of(UnifiedMemory.EXTENSION, wide(0));
            case CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR ->
                of(
                        CommandBuffers.EXTENSION,
                        wide(CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR
                                | ifHas(
                                        "__opencl_c_device_enqueue",
                                        CL_COMMAND_BUFFER_CAPABILITY_DEVICE_SIDE_ENQUEUE_KHR)
                                | ifHas(MutableCommands.EXTENSION, CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR)));
            case CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR ->
                of(CommandBuffers.EXTENSION, wide(Queues.offeredFlags(profile)));
            case CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR -> of(CommandBuffers.EXTENSION, wide(0));
            case CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR ->
                of(MutableCommands.EXTENSION, wide(MutableCommands.ALL_FIELDS));
            case CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT -> floatAtomics("fp32");
            case CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT -> floatAtomics("fp64");
            case CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT -> floatAtomics("fp16");
            case CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR -> of("cl_khr_kernel_clock", wide(clocks()));
            case CL_DEVICE_SUB_GROUP_SIZES_INTEL ->
                of("cl_intel_required_subgroup_size", new Info.Int64s(profile.subGroupSizes()));
            case CL_DEVICE_PLANAR_YUV_MAX_WIDTH_INTEL ->
                of(PlanarImages.EXTENSION, wide(ofImages(Limit.IMAGE2D_MAX_WIDTH)));
            case CL_DEVICE_PLANAR_YUV_MAX_HEIGHT_INTEL ->
                of(PlanarImages.EXTENSION, wide(ofImages(Limit.IMAGE2D_MAX_HEIGHT)));
            default -> throw Rules.unknownQuery("a device", name);
        };
    }

    private int rootIndex() {
        ClDevice root = device;
        while (root.parent() instanceof ClDevice whole) {
            root = whole;
        }
        return device.platform().devices().indexOf(root);
    }

    private long atomics() {
        return CL_DEVICE_ATOMIC_ORDER_RELAXED
                | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP
                | ifHas("__opencl_c_atomic_order_acq_rel", CL_DEVICE_ATOMIC_ORDER_ACQ_REL)
                | ifHas("__opencl_c_atomic_order_seq_cst", CL_DEVICE_ATOMIC_ORDER_SEQ_CST)
                | ifHas("__opencl_c_atomic_scope_device", CL_DEVICE_ATOMIC_SCOPE_DEVICE)
                | ifHas("__opencl_c_atomic_scope_all_devices", CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES);
    }

    private long clocks() {
        return ifHas("__opencl_c_kernel_clock_scope_device", CL_DEVICE_KERNEL_CLOCK_SCOPE_DEVICE_KHR)
                | ifHas("__opencl_c_kernel_clock_scope_work_group", CL_DEVICE_KERNEL_CLOCK_SCOPE_WORK_GROUP_KHR)
                | ifHas("__opencl_c_kernel_clock_scope_sub_group", CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR);
    }

    private Info floatAtomics(String type) {
        String feature = "__opencl_c_ext_" + type;
        return of(
                "cl_ext_float_atomics",
                wide(ifHas(feature + "_global_atomic_add", CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT)
                        | ifHas(feature + "_global_atomic_min_max", CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT)
                        | ifHas(feature + "_local_atomic_add", CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT)
                        | ifHas(feature + "_local_atomic_min_max", CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT)));
    }

    private long ofDeviceQueues(long value) {
        return ifHas(DeviceQueues.FEATURE, value);
    }

    private long ofImages(Limit limit) {
        return ifHas(Images.FEATURE, profile.get(limit));
    }

    private long ifHas(String feature, long value) {
        return target.has(feature) ? value : 0;
    }

    private Info of(String extension, Info answer) {
        Rules.require(
                target.has(extension), CL_INVALID_VALUE, "the query belongs to " + extension + ", which is hidden");
        return answer;
    }

    private static Info word(long value) {
        return new Info.Int32((int) value);
    }

    private static Info wide(long value) {
        return new Info.Int64(value);
    }
}
