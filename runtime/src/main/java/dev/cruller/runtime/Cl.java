package dev.cruller.runtime;

/** The constants of the Khronos headers. Bit fields are {@code long}, as in C. */
public final class Cl {
    public static final int CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL = 0x4190;
    public static final int CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL = 0x4191;
    public static final int CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL = 0x4192;
    public static final int CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL = 0x4193;
    public static final int CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL = 0x4194;
    public static final int CL_MEM_ALLOC_FLAGS_INTEL = 0x4195;
    public static final int CL_MEM_TYPE_UNKNOWN_INTEL = 0x4196;
    public static final int CL_MEM_TYPE_HOST_INTEL = 0x4197;
    public static final int CL_MEM_TYPE_DEVICE_INTEL = 0x4198;
    public static final int CL_MEM_TYPE_SHARED_INTEL = 0x4199;
    public static final int CL_MEM_ALLOC_TYPE_INTEL = 0x419A;
    public static final int CL_MEM_ALLOC_BASE_PTR_INTEL = 0x419B;
    public static final int CL_MEM_ALLOC_SIZE_INTEL = 0x419C;
    public static final int CL_MEM_ALLOC_DEVICE_INTEL = 0x419D;
    public static final int CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL = 0x4200;
    public static final int CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL = 0x4203;
    public static final int CL_COMMAND_MEMFILL_INTEL = 0x4204;
    public static final int CL_COMMAND_MEMCPY_INTEL = 0x4205;
    public static final int CL_COMMAND_MIGRATEMEM_INTEL = 0x4206;
    public static final int CL_COMMAND_MEMADVISE_INTEL = 0x4207;
    public static final int CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT = 0x4231;
    public static final int CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT = 0x4232;
    public static final int CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT = 0x4233;
    public static final int CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR = 0x1076;
    public static final long CL_DEVICE_KERNEL_CLOCK_SCOPE_DEVICE_KHR = 1L << 0;
    public static final long CL_DEVICE_KERNEL_CLOCK_SCOPE_WORK_GROUP_KHR = 1L << 1;
    public static final long CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR = 1L << 2;
    public static final long CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL = 1L << 0;
    public static final long CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL = 1L << 1;
    public static final long CL_MEM_ALLOC_WRITE_COMBINED_INTEL = 1L << 0;
    public static final long CL_MEM_ALLOC_INITIAL_PLACEMENT_DEVICE_INTEL = 1L << 1;
    public static final long CL_MEM_ALLOC_INITIAL_PLACEMENT_HOST_INTEL = 1L << 2;
    public static final long CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT = 1L << 1;
    public static final long CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT = 1L << 2;
    public static final long CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT = 1L << 17;
    public static final long CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT = 1L << 18;

    private Cl() {}

    // Error Codes
    public static final int CL_SUCCESS = 0;
    public static final int CL_DEVICE_NOT_FOUND = -1;
    public static final int CL_DEVICE_NOT_AVAILABLE = -2;
    public static final int CL_COMPILER_NOT_AVAILABLE = -3;
    public static final int CL_MEM_OBJECT_ALLOCATION_FAILURE = -4;
    public static final int CL_OUT_OF_RESOURCES = -5;
    public static final int CL_OUT_OF_HOST_MEMORY = -6;
    public static final int CL_PROFILING_INFO_NOT_AVAILABLE = -7;
    public static final int CL_MEM_COPY_OVERLAP = -8;
    public static final int CL_IMAGE_FORMAT_MISMATCH = -9;
    public static final int CL_IMAGE_FORMAT_NOT_SUPPORTED = -10;
    public static final int CL_BUILD_PROGRAM_FAILURE = -11;
    public static final int CL_MAP_FAILURE = -12;
    public static final int CL_MISALIGNED_SUB_BUFFER_OFFSET = -13;
    public static final int CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST = -14;
    public static final int CL_COMPILE_PROGRAM_FAILURE = -15;
    public static final int CL_LINKER_NOT_AVAILABLE = -16;
    public static final int CL_LINK_PROGRAM_FAILURE = -17;
    public static final int CL_DEVICE_PARTITION_FAILED = -18;
    public static final int CL_KERNEL_ARG_INFO_NOT_AVAILABLE = -19;
    public static final int CL_INVALID_VALUE = -30;
    public static final int CL_INVALID_DEVICE_TYPE = -31;
    public static final int CL_INVALID_PLATFORM = -32;
    public static final int CL_INVALID_DEVICE = -33;
    public static final int CL_INVALID_CONTEXT = -34;
    public static final int CL_INVALID_QUEUE_PROPERTIES = -35;
    public static final int CL_INVALID_COMMAND_QUEUE = -36;
    public static final int CL_INVALID_HOST_PTR = -37;
    public static final int CL_INVALID_MEM_OBJECT = -38;
    public static final int CL_INVALID_IMAGE_FORMAT_DESCRIPTOR = -39;
    public static final int CL_INVALID_IMAGE_SIZE = -40;
    public static final int CL_INVALID_SAMPLER = -41;
    public static final int CL_INVALID_BINARY = -42;
    public static final int CL_INVALID_BUILD_OPTIONS = -43;
    public static final int CL_INVALID_PROGRAM = -44;
    public static final int CL_INVALID_PROGRAM_EXECUTABLE = -45;
    public static final int CL_INVALID_KERNEL_NAME = -46;
    public static final int CL_INVALID_KERNEL_DEFINITION = -47;
    public static final int CL_INVALID_KERNEL = -48;
    public static final int CL_INVALID_ARG_INDEX = -49;
    public static final int CL_INVALID_ARG_VALUE = -50;
    public static final int CL_INVALID_ARG_SIZE = -51;
    public static final int CL_INVALID_KERNEL_ARGS = -52;
    public static final int CL_INVALID_WORK_DIMENSION = -53;
    public static final int CL_INVALID_WORK_GROUP_SIZE = -54;
    public static final int CL_INVALID_WORK_ITEM_SIZE = -55;
    public static final int CL_INVALID_GLOBAL_OFFSET = -56;
    public static final int CL_INVALID_EVENT_WAIT_LIST = -57;
    public static final int CL_INVALID_EVENT = -58;
    public static final int CL_INVALID_OPERATION = -59;
    public static final int CL_INVALID_GL_OBJECT = -60;
    public static final int CL_INVALID_BUFFER_SIZE = -61;
    public static final int CL_INVALID_MIP_LEVEL = -62;
    public static final int CL_INVALID_GLOBAL_WORK_SIZE = -63;
    public static final int CL_INVALID_PROPERTY = -64;
    public static final int CL_INVALID_IMAGE_DESCRIPTOR = -65;
    public static final int CL_INVALID_COMPILER_OPTIONS = -66;
    public static final int CL_INVALID_LINKER_OPTIONS = -67;
    public static final int CL_INVALID_DEVICE_PARTITION_COUNT = -68;
    public static final int CL_INVALID_PIPE_SIZE = -69;
    public static final int CL_INVALID_DEVICE_QUEUE = -70;
    public static final int CL_INVALID_SPEC_ID = -71;
    public static final int CL_MAX_SIZE_RESTRICTION_EXCEEDED = -72;

    // cl_bool
    public static final int CL_FALSE = 0;
    public static final int CL_TRUE = 1;
    public static final int CL_BLOCKING = 1;
    public static final int CL_NON_BLOCKING = 0;

    // cl_platform_info
    public static final int CL_PLATFORM_PROFILE = 0x900;
    public static final int CL_PLATFORM_VERSION = 0x901;
    public static final int CL_PLATFORM_NAME = 0x902;
    public static final int CL_PLATFORM_VENDOR = 0x903;
    public static final int CL_PLATFORM_EXTENSIONS = 0x904;
    public static final int CL_PLATFORM_HOST_TIMER_RESOLUTION = 0x905;
    public static final int CL_PLATFORM_NUMERIC_VERSION = 0x906;
    public static final int CL_PLATFORM_EXTENSIONS_WITH_VERSION = 0x907;

    // cl_device_type
    public static final long CL_DEVICE_TYPE_DEFAULT = 0x1L;
    public static final long CL_DEVICE_TYPE_CPU = 0x2L;
    public static final long CL_DEVICE_TYPE_GPU = 0x4L;
    public static final long CL_DEVICE_TYPE_ACCELERATOR = 0x8L;
    public static final long CL_DEVICE_TYPE_CUSTOM = 0x10L;
    public static final long CL_DEVICE_TYPE_ALL = 0xFFFFFFFFL;

    // cl_device_info
    public static final int CL_DEVICE_TYPE = 0x1000;
    public static final int CL_DEVICE_VENDOR_ID = 0x1001;
    public static final int CL_DEVICE_MAX_COMPUTE_UNITS = 0x1002;
    public static final int CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS = 0x1003;
    public static final int CL_DEVICE_MAX_WORK_GROUP_SIZE = 0x1004;
    public static final int CL_DEVICE_MAX_WORK_ITEM_SIZES = 0x1005;
    public static final int CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS = 0x12B9;
    public static final int CL_DEVICE_SPIRV_EXTENSIONS = 0x12BA;
    public static final int CL_DEVICE_SPIRV_CAPABILITIES = 0x12BB;
    public static final int CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR = 0x1006;
    public static final int CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT = 0x1007;
    public static final int CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT = 0x1008;
    public static final int CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG = 0x1009;
    public static final int CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT = 0x100A;
    public static final int CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE = 0x100B;
    public static final int CL_DEVICE_MAX_CLOCK_FREQUENCY = 0x100C;
    public static final int CL_DEVICE_ADDRESS_BITS = 0x100D;
    public static final int CL_DEVICE_MAX_READ_IMAGE_ARGS = 0x100E;
    public static final int CL_DEVICE_MAX_WRITE_IMAGE_ARGS = 0x100F;
    public static final int CL_DEVICE_MAX_MEM_ALLOC_SIZE = 0x1010;
    public static final int CL_DEVICE_IMAGE2D_MAX_WIDTH = 0x1011;
    public static final int CL_DEVICE_IMAGE2D_MAX_HEIGHT = 0x1012;
    public static final int CL_DEVICE_IMAGE3D_MAX_WIDTH = 0x1013;
    public static final int CL_DEVICE_IMAGE3D_MAX_HEIGHT = 0x1014;
    public static final int CL_DEVICE_IMAGE3D_MAX_DEPTH = 0x1015;
    public static final int CL_DEVICE_IMAGE_SUPPORT = 0x1016;
    public static final int CL_DEVICE_MAX_PARAMETER_SIZE = 0x1017;
    public static final int CL_DEVICE_MAX_SAMPLERS = 0x1018;
    public static final int CL_DEVICE_MEM_BASE_ADDR_ALIGN = 0x1019;
    public static final int CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE = 0x101A;
    public static final int CL_DEVICE_SINGLE_FP_CONFIG = 0x101B;
    public static final int CL_DEVICE_GLOBAL_MEM_CACHE_TYPE = 0x101C;
    public static final int CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE = 0x101D;
    public static final int CL_DEVICE_GLOBAL_MEM_CACHE_SIZE = 0x101E;
    public static final int CL_DEVICE_GLOBAL_MEM_SIZE = 0x101F;
    public static final int CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE = 0x1020;
    public static final int CL_DEVICE_MAX_CONSTANT_ARGS = 0x1021;
    public static final int CL_DEVICE_LOCAL_MEM_TYPE = 0x1022;
    public static final int CL_DEVICE_LOCAL_MEM_SIZE = 0x1023;
    public static final int CL_DEVICE_ERROR_CORRECTION_SUPPORT = 0x1024;
    public static final int CL_DEVICE_PROFILING_TIMER_RESOLUTION = 0x1025;
    public static final int CL_DEVICE_ENDIAN_LITTLE = 0x1026;
    public static final int CL_DEVICE_AVAILABLE = 0x1027;
    public static final int CL_DEVICE_COMPILER_AVAILABLE = 0x1028;
    public static final int CL_DEVICE_EXECUTION_CAPABILITIES = 0x1029;
    public static final int CL_DEVICE_QUEUE_PROPERTIES = 0x102A;
    public static final int CL_DEVICE_QUEUE_ON_HOST_PROPERTIES = 0x102A;
    public static final int CL_DEVICE_NAME = 0x102B;
    public static final int CL_DEVICE_VENDOR = 0x102C;
    public static final int CL_DRIVER_VERSION = 0x102D;
    public static final int CL_DEVICE_PROFILE = 0x102E;
    public static final int CL_DEVICE_VERSION = 0x102F;
    public static final int CL_DEVICE_EXTENSIONS = 0x1030;
    public static final int CL_DEVICE_PLATFORM = 0x1031;
    public static final int CL_DEVICE_DOUBLE_FP_CONFIG = 0x1032;
    public static final int CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF = 0x1034;
    public static final int CL_DEVICE_HOST_UNIFIED_MEMORY = 0x1035;
    public static final int CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR = 0x1036;
    public static final int CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT = 0x1037;
    public static final int CL_DEVICE_NATIVE_VECTOR_WIDTH_INT = 0x1038;
    public static final int CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG = 0x1039;
    public static final int CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT = 0x103A;
    public static final int CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE = 0x103B;
    public static final int CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF = 0x103C;
    public static final int CL_DEVICE_OPENCL_C_VERSION = 0x103D;
    public static final int CL_DEVICE_LINKER_AVAILABLE = 0x103E;
    public static final int CL_DEVICE_BUILT_IN_KERNELS = 0x103F;
    public static final int CL_DEVICE_IMAGE_MAX_BUFFER_SIZE = 0x1040;
    public static final int CL_DEVICE_IMAGE_MAX_ARRAY_SIZE = 0x1041;
    public static final int CL_DEVICE_PARENT_DEVICE = 0x1042;
    public static final int CL_DEVICE_PARTITION_MAX_SUB_DEVICES = 0x1043;
    public static final int CL_DEVICE_PARTITION_PROPERTIES = 0x1044;
    public static final int CL_DEVICE_PARTITION_AFFINITY_DOMAIN = 0x1045;
    public static final int CL_DEVICE_PARTITION_TYPE = 0x1046;
    public static final int CL_DEVICE_REFERENCE_COUNT = 0x1047;
    public static final int CL_DEVICE_PREFERRED_INTEROP_USER_SYNC = 0x1048;
    public static final int CL_DEVICE_PRINTF_BUFFER_SIZE = 0x1049;
    public static final int CL_DEVICE_IMAGE_PITCH_ALIGNMENT = 0x104A;
    public static final int CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT = 0x104B;
    public static final int CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS = 0x104C;
    public static final int CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE = 0x104D;
    public static final int CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES = 0x104E;
    public static final int CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE = 0x104F;
    public static final int CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE = 0x1050;
    public static final int CL_DEVICE_MAX_ON_DEVICE_QUEUES = 0x1051;
    public static final int CL_DEVICE_MAX_ON_DEVICE_EVENTS = 0x1052;
    public static final int CL_DEVICE_SVM_CAPABILITIES = 0x1053;
    public static final int CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE = 0x1054;
    public static final int CL_DEVICE_MAX_PIPE_ARGS = 0x1055;
    public static final int CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS = 0x1056;
    public static final int CL_DEVICE_PIPE_MAX_PACKET_SIZE = 0x1057;
    public static final int CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT = 0x1058;
    public static final int CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT = 0x1059;
    public static final int CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT = 0x105A;
    public static final int CL_DEVICE_IL_VERSION = 0x105B;
    public static final int CL_DEVICE_MAX_NUM_SUB_GROUPS = 0x105C;
    public static final int CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS = 0x105D;
    public static final int CL_DEVICE_NUMERIC_VERSION = 0x105E;
    public static final int CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR = 0x105F;
    public static final int CL_DEVICE_EXTENSIONS_WITH_VERSION = 0x1060;
    public static final int CL_DEVICE_ILS_WITH_VERSION = 0x1061;
    public static final int CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION = 0x1062;
    public static final int CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES = 0x1063;
    public static final int CL_DEVICE_ATOMIC_FENCE_CAPABILITIES = 0x1064;
    public static final int CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT = 0x1065;
    public static final int CL_DEVICE_OPENCL_C_ALL_VERSIONS = 0x1066;
    public static final int CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = 0x1067;
    public static final int CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT = 0x1068;
    public static final int CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT = 0x1069;
    public static final int CL_DEVICE_UUID = 0x106A;
    public static final int CL_DRIVER_UUID = 0x106B;
    public static final int CL_DEVICE_LUID_VALID = 0x106C;
    public static final int CL_DEVICE_LUID = 0x106D;
    public static final int CL_DEVICE_NODE_MASK = 0x106E;
    public static final int CL_DEVICE_OPENCL_C_FEATURES = 0x106F;
    public static final int CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES = 0x1070;
    public static final int CL_DEVICE_PIPE_SUPPORT = 0x1071;
    public static final int CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED = 0x1072;
    public static final int CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES = 0x1073;
    public static final int CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT = 0x1074;
    public static final int CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED = 0x1075;

    // cl_device_fp_config
    public static final long CL_FP_DENORM = 0x1L;
    public static final long CL_FP_INF_NAN = 0x2L;
    public static final long CL_FP_ROUND_TO_NEAREST = 0x4L;
    public static final long CL_FP_ROUND_TO_ZERO = 0x8L;
    public static final long CL_FP_ROUND_TO_INF = 0x10L;
    public static final long CL_FP_FMA = 0x20L;
    public static final long CL_FP_SOFT_FLOAT = 0x40L;
    public static final long CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT = 0x80L;

    // cl_device_mem_cache_type
    public static final int CL_NONE = 0;
    public static final int CL_READ_ONLY_CACHE = 1;
    public static final int CL_READ_WRITE_CACHE = 2;

    // cl_device_local_mem_type
    public static final int CL_LOCAL = 1;
    public static final int CL_GLOBAL = 2;

    // cl_device_exec_capabilities
    public static final long CL_EXEC_KERNEL = 0x1L;
    public static final long CL_EXEC_NATIVE_KERNEL = 0x2L;

    // cl_command_queue_properties
    public static final long CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE = 0x1L;
    public static final long CL_QUEUE_PROFILING_ENABLE = 0x2L;
    public static final long CL_QUEUE_ON_DEVICE = 0x4L;
    public static final long CL_QUEUE_ON_DEVICE_DEFAULT = 0x8L;

    // cl_context_info
    public static final int CL_CONTEXT_REFERENCE_COUNT = 0x1080;
    public static final int CL_CONTEXT_DEVICES = 0x1081;
    public static final int CL_CONTEXT_PROPERTIES = 0x1082;
    public static final int CL_CONTEXT_NUM_DEVICES = 0x1083;

    // cl_context_properties
    public static final int CL_CONTEXT_PLATFORM = 0x1084;
    public static final int CL_CONTEXT_INTEROP_USER_SYNC = 0x1085;

    // cl_device_partition_property
    public static final int CL_DEVICE_PARTITION_EQUALLY = 0x1086;
    public static final int CL_DEVICE_PARTITION_BY_COUNTS = 0x1087;
    public static final int CL_DEVICE_PARTITION_BY_COUNTS_LIST_END = 0;
    public static final int CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN = 0x1088;

    // cl_device_affinity_domain
    public static final long CL_DEVICE_AFFINITY_DOMAIN_NUMA = 0x1L;
    public static final long CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE = 0x2L;
    public static final long CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE = 0x4L;
    public static final long CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE = 0x8L;
    public static final long CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE = 0x10L;
    public static final long CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE = 0x20L;

    // cl_device_svm_capabilities
    public static final long CL_DEVICE_SVM_COARSE_GRAIN_BUFFER = 0x1L;
    public static final long CL_DEVICE_SVM_FINE_GRAIN_BUFFER = 0x2L;
    public static final long CL_DEVICE_SVM_FINE_GRAIN_SYSTEM = 0x4L;
    public static final long CL_DEVICE_SVM_ATOMICS = 0x8L;

    // cl_command_queue_info
    public static final int CL_QUEUE_CONTEXT = 0x1090;
    public static final int CL_QUEUE_DEVICE = 0x1091;
    public static final int CL_QUEUE_REFERENCE_COUNT = 0x1092;
    public static final int CL_QUEUE_PROPERTIES = 0x1093;
    public static final int CL_QUEUE_SIZE = 0x1094;
    public static final int CL_QUEUE_DEVICE_DEFAULT = 0x1095;
    public static final int CL_QUEUE_PROPERTIES_ARRAY = 0x1098;

    // cl_mem_flags
    public static final long CL_MEM_READ_WRITE = 0x1L;
    public static final long CL_MEM_WRITE_ONLY = 0x2L;
    public static final long CL_MEM_READ_ONLY = 0x4L;
    public static final long CL_MEM_USE_HOST_PTR = 0x8L;
    public static final long CL_MEM_ALLOC_HOST_PTR = 0x10L;
    public static final long CL_MEM_COPY_HOST_PTR = 0x20L;
    public static final long CL_MEM_HOST_WRITE_ONLY = 0x80L;
    public static final long CL_MEM_HOST_READ_ONLY = 0x100L;
    public static final long CL_MEM_HOST_NO_ACCESS = 0x200L;
    public static final long CL_MEM_SVM_FINE_GRAIN_BUFFER = 0x400L;
    public static final long CL_MEM_SVM_ATOMICS = 0x800L;
    public static final long CL_MEM_KERNEL_READ_AND_WRITE = 0x1000L;

    // cl_mem_migration_flags
    public static final long CL_MIGRATE_MEM_OBJECT_HOST = 0x1L;
    public static final long CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED = 0x2L;

    // cl_channel_order
    public static final int CL_R = 0x10B0;
    public static final int CL_A = 0x10B1;
    public static final int CL_RG = 0x10B2;
    public static final int CL_RA = 0x10B3;
    public static final int CL_RGB = 0x10B4;
    public static final int CL_RGBA = 0x10B5;
    public static final int CL_BGRA = 0x10B6;
    public static final int CL_ARGB = 0x10B7;
    public static final int CL_INTENSITY = 0x10B8;
    public static final int CL_LUMINANCE = 0x10B9;
    public static final int CL_Rx = 0x10BA;
    public static final int CL_RGx = 0x10BB;
    public static final int CL_RGBx = 0x10BC;
    public static final int CL_DEPTH = 0x10BD;
    public static final int CL_sRGB = 0x10BF;
    public static final int CL_sRGBx = 0x10C0;
    public static final int CL_sRGBA = 0x10C1;
    public static final int CL_sBGRA = 0x10C2;
    public static final int CL_ABGR = 0x10C3;

    // cl_channel_type
    public static final int CL_SNORM_INT8 = 0x10D0;
    public static final int CL_SNORM_INT16 = 0x10D1;
    public static final int CL_UNORM_INT8 = 0x10D2;
    public static final int CL_UNORM_INT16 = 0x10D3;
    public static final int CL_UNORM_SHORT_565 = 0x10D4;
    public static final int CL_UNORM_SHORT_555 = 0x10D5;
    public static final int CL_UNORM_INT_101010 = 0x10D6;
    public static final int CL_SIGNED_INT8 = 0x10D7;
    public static final int CL_SIGNED_INT16 = 0x10D8;
    public static final int CL_SIGNED_INT32 = 0x10D9;
    public static final int CL_UNSIGNED_INT8 = 0x10DA;
    public static final int CL_UNSIGNED_INT16 = 0x10DB;
    public static final int CL_UNSIGNED_INT32 = 0x10DC;
    public static final int CL_HALF_FLOAT = 0x10DD;
    public static final int CL_FLOAT = 0x10DE;
    public static final int CL_UNORM_INT_101010_2 = 0x10E0;

    // cl_mem_object_type
    public static final int CL_MEM_OBJECT_BUFFER = 0x10F0;
    public static final int CL_MEM_OBJECT_IMAGE2D = 0x10F1;
    public static final int CL_MEM_OBJECT_IMAGE3D = 0x10F2;
    public static final int CL_MEM_OBJECT_IMAGE2D_ARRAY = 0x10F3;
    public static final int CL_MEM_OBJECT_IMAGE1D = 0x10F4;
    public static final int CL_MEM_OBJECT_IMAGE1D_ARRAY = 0x10F5;
    public static final int CL_MEM_OBJECT_IMAGE1D_BUFFER = 0x10F6;
    public static final int CL_MEM_OBJECT_PIPE = 0x10F7;

    // cl_mem_info
    public static final int CL_MEM_TYPE = 0x1100;
    public static final int CL_MEM_FLAGS = 0x1101;
    public static final int CL_MEM_SIZE = 0x1102;
    public static final int CL_MEM_HOST_PTR = 0x1103;
    public static final int CL_MEM_MAP_COUNT = 0x1104;
    public static final int CL_MEM_REFERENCE_COUNT = 0x1105;
    public static final int CL_MEM_CONTEXT = 0x1106;
    public static final int CL_MEM_ASSOCIATED_MEMOBJECT = 0x1107;
    public static final int CL_MEM_OFFSET = 0x1108;
    public static final int CL_MEM_USES_SVM_POINTER = 0x1109;
    public static final int CL_MEM_PROPERTIES = 0x110A;

    // cl_image_info
    public static final int CL_IMAGE_FORMAT = 0x1110;
    public static final int CL_IMAGE_ELEMENT_SIZE = 0x1111;
    public static final int CL_IMAGE_ROW_PITCH = 0x1112;
    public static final int CL_IMAGE_SLICE_PITCH = 0x1113;
    public static final int CL_IMAGE_WIDTH = 0x1114;
    public static final int CL_IMAGE_HEIGHT = 0x1115;
    public static final int CL_IMAGE_DEPTH = 0x1116;
    public static final int CL_IMAGE_ARRAY_SIZE = 0x1117;
    public static final int CL_IMAGE_BUFFER = 0x1118;
    public static final int CL_IMAGE_NUM_MIP_LEVELS = 0x1119;
    public static final int CL_IMAGE_NUM_SAMPLES = 0x111A;

    // cl_pipe_info
    public static final int CL_PIPE_PACKET_SIZE = 0x1120;
    public static final int CL_PIPE_MAX_PACKETS = 0x1121;
    public static final int CL_PIPE_PROPERTIES = 0x1122;

    // cl_addressing_mode
    public static final int CL_ADDRESS_NONE = 0x1130;
    public static final int CL_ADDRESS_CLAMP_TO_EDGE = 0x1131;
    public static final int CL_ADDRESS_CLAMP = 0x1132;
    public static final int CL_ADDRESS_REPEAT = 0x1133;
    public static final int CL_ADDRESS_MIRRORED_REPEAT = 0x1134;

    // cl_filter_mode
    public static final int CL_FILTER_NEAREST = 0x1140;
    public static final int CL_FILTER_LINEAR = 0x1141;

    // cl_sampler_info
    public static final int CL_SAMPLER_REFERENCE_COUNT = 0x1150;
    public static final int CL_SAMPLER_CONTEXT = 0x1151;
    public static final int CL_SAMPLER_NORMALIZED_COORDS = 0x1152;
    public static final int CL_SAMPLER_ADDRESSING_MODE = 0x1153;
    public static final int CL_SAMPLER_FILTER_MODE = 0x1154;
    public static final int CL_SAMPLER_MIP_FILTER_MODE = 0x1155;
    public static final int CL_SAMPLER_LOD_MIN = 0x1156;
    public static final int CL_SAMPLER_LOD_MAX = 0x1157;
    public static final int CL_SAMPLER_PROPERTIES = 0x1158;

    // cl_map_flags
    public static final long CL_MAP_READ = 0x1L;
    public static final long CL_MAP_WRITE = 0x2L;
    public static final long CL_MAP_WRITE_INVALIDATE_REGION = 0x4L;

    // cl_program_info
    public static final int CL_PROGRAM_REFERENCE_COUNT = 0x1160;
    public static final int CL_PROGRAM_CONTEXT = 0x1161;
    public static final int CL_PROGRAM_NUM_DEVICES = 0x1162;
    public static final int CL_PROGRAM_DEVICES = 0x1163;
    public static final int CL_PROGRAM_SOURCE = 0x1164;
    public static final int CL_PROGRAM_BINARY_SIZES = 0x1165;
    public static final int CL_PROGRAM_BINARIES = 0x1166;
    public static final int CL_PROGRAM_NUM_KERNELS = 0x1167;
    public static final int CL_PROGRAM_KERNEL_NAMES = 0x1168;
    public static final int CL_PROGRAM_IL = 0x1169;
    public static final int CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT = 0x116A;
    public static final int CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT = 0x116B;

    // cl_program_build_info
    public static final int CL_PROGRAM_BUILD_STATUS = 0x1181;
    public static final int CL_PROGRAM_BUILD_OPTIONS = 0x1182;
    public static final int CL_PROGRAM_BUILD_LOG = 0x1183;
    public static final int CL_PROGRAM_BINARY_TYPE = 0x1184;
    public static final int CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE = 0x1185;

    // cl_program_binary_type
    public static final int CL_PROGRAM_BINARY_TYPE_NONE = 0;
    public static final int CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT = 1;
    public static final int CL_PROGRAM_BINARY_TYPE_LIBRARY = 2;
    public static final int CL_PROGRAM_BINARY_TYPE_EXECUTABLE = 4;

    // cl_build_status
    public static final int CL_BUILD_SUCCESS = 0;
    public static final int CL_BUILD_NONE = -1;
    public static final int CL_BUILD_ERROR = -2;
    public static final int CL_BUILD_IN_PROGRESS = -3;

    // cl_kernel_info
    public static final int CL_KERNEL_FUNCTION_NAME = 0x1190;
    public static final int CL_KERNEL_NUM_ARGS = 0x1191;
    public static final int CL_KERNEL_REFERENCE_COUNT = 0x1192;
    public static final int CL_KERNEL_CONTEXT = 0x1193;
    public static final int CL_KERNEL_PROGRAM = 0x1194;
    public static final int CL_KERNEL_ATTRIBUTES = 0x1195;

    // cl_kernel_arg_info
    public static final int CL_KERNEL_ARG_ADDRESS_QUALIFIER = 0x1196;
    public static final int CL_KERNEL_ARG_ACCESS_QUALIFIER = 0x1197;
    public static final int CL_KERNEL_ARG_TYPE_NAME = 0x1198;
    public static final int CL_KERNEL_ARG_TYPE_QUALIFIER = 0x1199;
    public static final int CL_KERNEL_ARG_NAME = 0x119A;

    // cl_kernel_arg_address_qualifier
    public static final int CL_KERNEL_ARG_ADDRESS_GLOBAL = 0x119B;
    public static final int CL_KERNEL_ARG_ADDRESS_LOCAL = 0x119C;
    public static final int CL_KERNEL_ARG_ADDRESS_CONSTANT = 0x119D;
    public static final int CL_KERNEL_ARG_ADDRESS_PRIVATE = 0x119E;

    // cl_kernel_arg_access_qualifier
    public static final int CL_KERNEL_ARG_ACCESS_READ_ONLY = 0x11A0;
    public static final int CL_KERNEL_ARG_ACCESS_WRITE_ONLY = 0x11A1;
    public static final int CL_KERNEL_ARG_ACCESS_READ_WRITE = 0x11A2;
    public static final int CL_KERNEL_ARG_ACCESS_NONE = 0x11A3;

    // cl_kernel_arg_type_qualifier
    public static final long CL_KERNEL_ARG_TYPE_NONE = 0x0L;
    public static final long CL_KERNEL_ARG_TYPE_CONST = 0x1L;
    public static final long CL_KERNEL_ARG_TYPE_RESTRICT = 0x2L;
    public static final long CL_KERNEL_ARG_TYPE_VOLATILE = 0x4L;
    public static final long CL_KERNEL_ARG_TYPE_PIPE = 0x8L;

    // cl_kernel_work_group_info
    public static final int CL_KERNEL_WORK_GROUP_SIZE = 0x11B0;
    public static final int CL_KERNEL_COMPILE_WORK_GROUP_SIZE = 0x11B1;
    public static final int CL_KERNEL_LOCAL_MEM_SIZE = 0x11B2;
    public static final int CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = 0x11B3;
    public static final int CL_KERNEL_PRIVATE_MEM_SIZE = 0x11B4;
    public static final int CL_KERNEL_GLOBAL_WORK_SIZE = 0x11B5;

    // cl_kernel_sub_group_info
    public static final int CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE = 0x2033;
    public static final int CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE = 0x2034;
    public static final int CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT = 0x11B8;
    public static final int CL_KERNEL_MAX_NUM_SUB_GROUPS = 0x11B9;
    public static final int CL_KERNEL_COMPILE_NUM_SUB_GROUPS = 0x11BA;

    // cl_kernel_exec_info
    public static final int CL_KERNEL_EXEC_INFO_SVM_PTRS = 0x11B6;
    public static final int CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM = 0x11B7;

    // cl_event_info
    public static final int CL_EVENT_COMMAND_QUEUE = 0x11D0;
    public static final int CL_EVENT_COMMAND_TYPE = 0x11D1;
    public static final int CL_EVENT_REFERENCE_COUNT = 0x11D2;
    public static final int CL_EVENT_COMMAND_EXECUTION_STATUS = 0x11D3;
    public static final int CL_EVENT_CONTEXT = 0x11D4;

    // cl_command_type
    public static final int CL_COMMAND_NDRANGE_KERNEL = 0x11F0;
    public static final int CL_COMMAND_TASK = 0x11F1;
    public static final int CL_COMMAND_NATIVE_KERNEL = 0x11F2;
    public static final int CL_COMMAND_READ_BUFFER = 0x11F3;
    public static final int CL_COMMAND_WRITE_BUFFER = 0x11F4;
    public static final int CL_COMMAND_COPY_BUFFER = 0x11F5;
    public static final int CL_COMMAND_READ_IMAGE = 0x11F6;
    public static final int CL_COMMAND_WRITE_IMAGE = 0x11F7;
    public static final int CL_COMMAND_COPY_IMAGE = 0x11F8;
    public static final int CL_COMMAND_COPY_IMAGE_TO_BUFFER = 0x11F9;
    public static final int CL_COMMAND_COPY_BUFFER_TO_IMAGE = 0x11FA;
    public static final int CL_COMMAND_MAP_BUFFER = 0x11FB;
    public static final int CL_COMMAND_MAP_IMAGE = 0x11FC;
    public static final int CL_COMMAND_UNMAP_MEM_OBJECT = 0x11FD;
    public static final int CL_COMMAND_MARKER = 0x11FE;
    public static final int CL_COMMAND_ACQUIRE_GL_OBJECTS = 0x11FF;
    public static final int CL_COMMAND_RELEASE_GL_OBJECTS = 0x1200;
    public static final int CL_COMMAND_READ_BUFFER_RECT = 0x1201;
    public static final int CL_COMMAND_WRITE_BUFFER_RECT = 0x1202;
    public static final int CL_COMMAND_COPY_BUFFER_RECT = 0x1203;
    public static final int CL_COMMAND_USER = 0x1204;
    public static final int CL_COMMAND_BARRIER = 0x1205;
    public static final int CL_COMMAND_MIGRATE_MEM_OBJECTS = 0x1206;
    public static final int CL_COMMAND_FILL_BUFFER = 0x1207;
    public static final int CL_COMMAND_FILL_IMAGE = 0x1208;
    public static final int CL_COMMAND_SVM_FREE = 0x1209;
    public static final int CL_COMMAND_SVM_MEMCPY = 0x120A;
    public static final int CL_COMMAND_SVM_MEMFILL = 0x120B;
    public static final int CL_COMMAND_SVM_MAP = 0x120C;
    public static final int CL_COMMAND_SVM_UNMAP = 0x120D;
    public static final int CL_COMMAND_SVM_MIGRATE_MEM = 0x120E;

    // command execution status
    public static final int CL_COMPLETE = 0;
    public static final int CL_RUNNING = 1;
    public static final int CL_SUBMITTED = 2;
    public static final int CL_QUEUED = 3;

    // cl_buffer_create_type
    public static final int CL_BUFFER_CREATE_TYPE_REGION = 0x1220;

    // cl_profiling_info
    public static final int CL_PROFILING_COMMAND_QUEUED = 0x1280;
    public static final int CL_PROFILING_COMMAND_SUBMIT = 0x1281;
    public static final int CL_PROFILING_COMMAND_START = 0x1282;
    public static final int CL_PROFILING_COMMAND_END = 0x1283;
    public static final int CL_PROFILING_COMMAND_COMPLETE = 0x1284;

    // cl_device_atomic_capabilities
    public static final long CL_DEVICE_ATOMIC_ORDER_RELAXED = 0x1L;
    public static final long CL_DEVICE_ATOMIC_ORDER_ACQ_REL = 0x2L;
    public static final long CL_DEVICE_ATOMIC_ORDER_SEQ_CST = 0x4L;
    public static final long CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM = 0x8L;
    public static final long CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP = 0x10L;
    public static final long CL_DEVICE_ATOMIC_SCOPE_DEVICE = 0x20L;
    public static final long CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES = 0x40L;

    // cl_device_device_enqueue_capabilities
    public static final long CL_DEVICE_QUEUE_SUPPORTED = 0x1L;
    public static final long CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT = 0x2L;

    // Size Constants
    public static final int CL_UUID_SIZE = 16;
    public static final int CL_LUID_SIZE = 8;

    // cl_device_integer_dot_product_capabilities
    public static final long CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED = 0x1L;
    public static final long CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT = 0x2L;

    // Extensions
    public static final int CL_DEVICE_HALF_FP_CONFIG = 0x1033;
    public static final int CL_PLATFORM_ICD_SUFFIX_KHR = 0x920;
    public static final int CL_PLATFORM_NOT_FOUND_KHR = -1001;
    public static final int CL_PRINTF_CALLBACK_ARM = 0x40B0;
    public static final int CL_PRINTF_BUFFERSIZE_ARM = 0x40B1;
    public static final int CL_DEVICE_SUB_GROUP_SIZES_INTEL = 0x4108;
    public static final int CL_KERNEL_SPILL_MEM_SIZE_INTEL = 0x4109;
    public static final int CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL = 0x410A;
    public static final int CL_NV12_INTEL = 0x410E;
    public static final long CL_MEM_NO_ACCESS_INTEL = 0x1000000L;
    public static final long CL_MEM_ACCESS_FLAGS_UNRESTRICTED_INTEL = 0x2000000L;
    public static final int CL_DEVICE_PLANAR_YUV_MAX_WIDTH_INTEL = 0x417E;
    public static final int CL_DEVICE_PLANAR_YUV_MAX_HEIGHT_INTEL = 0x417F;
    public static final int CL_ACCELERATOR_DESCRIPTOR_INTEL = 0x4090;
    public static final int CL_ACCELERATOR_REFERENCE_COUNT_INTEL = 0x4091;
    public static final int CL_ACCELERATOR_CONTEXT_INTEL = 0x4092;
    public static final int CL_ACCELERATOR_TYPE_INTEL = 0x4093;
    public static final int CL_INVALID_ACCELERATOR_INTEL = -1094;
    public static final int CL_INVALID_ACCELERATOR_TYPE_INTEL = -1095;
    public static final int CL_INVALID_ACCELERATOR_DESCRIPTOR_INTEL = -1096;
    public static final int CL_ACCELERATOR_TYPE_NOT_SUPPORTED_INTEL = -1097;
    public static final int CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR = 0x12A9;
    public static final int CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR = 0x129A;
    public static final int CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR = 0x12AA;
    public static final long CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR = 1L << 0;
    public static final long CL_COMMAND_BUFFER_CAPABILITY_DEVICE_SIDE_ENQUEUE_KHR = 1L << 1;
    public static final int CL_COMMAND_BUFFER_FLAGS_KHR = 0x1293;
    public static final int CL_INVALID_COMMAND_BUFFER_KHR = -1138;
    public static final int CL_INVALID_SYNC_POINT_WAIT_LIST_KHR = -1139;
    public static final int CL_INCOMPATIBLE_COMMAND_QUEUE_KHR = -1140;
    public static final int CL_COMMAND_BUFFER_QUEUES_KHR = 0x1294;
    public static final int CL_COMMAND_BUFFER_NUM_QUEUES_KHR = 0x1295;
    public static final int CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR = 0x1296;
    public static final int CL_COMMAND_BUFFER_STATE_KHR = 0x1297;
    public static final int CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR = 0x1298;
    public static final int CL_COMMAND_BUFFER_CONTEXT_KHR = 0x1299;
    public static final int CL_COMMAND_BUFFER_STATE_RECORDING_KHR = 0;
    public static final int CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR = 1;
    public static final int CL_COMMAND_COMMAND_BUFFER_KHR = 0x12A8;
    public static final long CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR = 1L << 0;
    public static final long CL_COMMAND_BUFFER_MUTABLE_KHR = 1L << 1;
    public static final long CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR = 1L << 2;
    public static final int CL_INVALID_MUTABLE_COMMAND_KHR = -1141;
    public static final int CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR = 0x12B0;
    public static final int CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR = 0x12B1;
    public static final long CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR = 1L << 0;
    public static final long CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR = 1L << 1;
    public static final long CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR = 1L << 2;
    public static final long CL_MUTABLE_DISPATCH_ARGUMENTS_KHR = 1L << 3;
    public static final long CL_MUTABLE_DISPATCH_EXEC_INFO_KHR = 1L << 4;
    public static final int CL_MUTABLE_COMMAND_COMMAND_QUEUE_KHR = 0x12A0;
    public static final int CL_MUTABLE_COMMAND_COMMAND_BUFFER_KHR = 0x12A1;
    public static final int CL_MUTABLE_COMMAND_COMMAND_TYPE_KHR = 0x12AD;
    public static final int CL_MUTABLE_COMMAND_PROPERTIES_ARRAY_KHR = 0x12A2;
    public static final int CL_MUTABLE_DISPATCH_KERNEL_KHR = 0x12A3;
    public static final int CL_MUTABLE_DISPATCH_DIMENSIONS_KHR = 0x12A4;
    public static final int CL_MUTABLE_DISPATCH_GLOBAL_WORK_OFFSET_KHR = 0x12A5;
    public static final int CL_MUTABLE_DISPATCH_GLOBAL_WORK_SIZE_KHR = 0x12A6;
    public static final int CL_MUTABLE_DISPATCH_LOCAL_WORK_SIZE_KHR = 0x12A7;
    public static final int CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR = 0;
    public static final int CL_COMMAND_BUFFER_MUTABLE_DISPATCH_ASSERTS_KHR = 0x12B7;
    public static final int CL_MUTABLE_DISPATCH_ASSERTS_KHR = 0x12B8;
    public static final long CL_MUTABLE_DISPATCH_ASSERT_NO_ADDITIONAL_WORK_GROUPS_KHR = 1L << 0;
    public static final int CL_COMMAND_BUFFER_STATE_FINALIZED_KHR = 2;
    public static final int CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT = 0x5000;
    public static final int CL_MEM_DEVICE_ADDRESS_EXT = 0x5001;
    public static final int CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT = 0x5002;
    public static final int CL_ACCELERATOR_TYPE_MOTION_ESTIMATION_INTEL = 0;
    public static final int CL_ME_MB_TYPE_16x16_INTEL = 0;
    public static final int CL_ME_MB_TYPE_8x8_INTEL = 1;
    public static final int CL_ME_MB_TYPE_4x4_INTEL = 2;
    public static final int CL_ME_SUBPIXEL_MODE_INTEGER_INTEL = 0;
    public static final int CL_ME_SUBPIXEL_MODE_HPEL_INTEL = 1;
    public static final int CL_ME_SUBPIXEL_MODE_QPEL_INTEL = 2;
    public static final int CL_ME_SAD_ADJUST_MODE_NONE_INTEL = 0;
    public static final int CL_ME_SAD_ADJUST_MODE_HAAR_INTEL = 1;
    public static final int CL_ME_SEARCH_PATH_RADIUS_2_2_INTEL = 0;
    public static final int CL_ME_SEARCH_PATH_RADIUS_4_4_INTEL = 1;
    public static final int CL_ME_SEARCH_PATH_RADIUS_16_12_INTEL = 5;
}
