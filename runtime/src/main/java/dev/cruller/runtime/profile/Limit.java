package dev.cruller.runtime.profile;

import dev.cruller.backend.launch.NdRange;

/** The numbers that a profile may set. Each is named after its {@code CL_DEVICE_} query, if it has one. */
public enum Limit {
    DEVICES(1, 1, 64),
    VENDOR_ID(0, 0, 0xffff_ffffL),
    /** Zero stands for the number of threads. */
    MAX_COMPUTE_UNITS(0, 1, 4096),
    MAX_WORK_GROUP_SIZE(NdRange.MAX_GROUP_SIZE, 1, NdRange.MAX_GROUP_SIZE),
    PREFERRED_WORK_GROUP_SIZE_MULTIPLE(16, 1, NdRange.MAX_GROUP_SIZE),
    SUB_GROUP_SIZE(8, 1, 64),
    /** This and the next depend on the machine unless a profile sets them. */
    GLOBAL_MEM_SIZE(0, 1, 1L << 46),
    MAX_MEM_ALLOC_SIZE(0, 1, 1L << 46),
    /** In bits. */
    MEM_BASE_ADDR_ALIGN(1024, 1024, 1 << 20),
    LOCAL_MEM_SIZE(256 << 10, 1, 256 << 10),
    /** For each work-item. No query gives it, and the usual value is that of NVIDIA's GPUs. */
    MAX_PRIVATE_MEM_SIZE(512 << 10, 1, 1L << 46),
    MAX_GLOBAL_VARIABLE_SIZE(1 << 20, 1, 1L << 46),
    PRINTF_BUFFER_SIZE(16 << 20, 1, 1L << 46),
    MAX_PARAMETER_SIZE(1024, 1, 1 << 30),
    MAX_CONSTANT_BUFFER_SIZE(4 << 20, 1, 1L << 46),
    MAX_CONSTANT_ARGS(16, 1, 1 << 30),
    MAX_READ_IMAGE_ARGS(128, 1, 1 << 30),
    MAX_WRITE_IMAGE_ARGS(64, 1, 1 << 30),
    /** As {@link #MAX_WRITE_IMAGE_ARGS} unless a profile sets it. */
    MAX_READ_WRITE_IMAGE_ARGS(0, 1, 1 << 30),
    MAX_PIPE_ARGS(16, 1, 1 << 30),
    PIPE_MAX_PACKET_SIZE(1024, 1, 1 << 20),
    QUEUE_ON_DEVICE_PREFERRED_SIZE(2 << 20, 1, 16 << 20),
    /** The commands in a queue lie on the heap, where they take several times as much. */
    QUEUE_ON_DEVICE_MAX_SIZE(4 << 20, 1, 16 << 20),
    MAX_ON_DEVICE_QUEUES(8, 1, 1024),
    MAX_ON_DEVICE_EVENTS(16384, 1, 65536),
    MAX_SAMPLERS(16, 1, 1 << 30),
    IMAGE2D_MAX_WIDTH(16384, 1, 65536),
    IMAGE2D_MAX_HEIGHT(16384, 1, 65536),
    IMAGE3D_MAX_WIDTH(2048, 1, 16384),
    IMAGE3D_MAX_HEIGHT(2048, 1, 16384),
    IMAGE3D_MAX_DEPTH(2048, 1, 16384),
    IMAGE_MAX_ARRAY_SIZE(2048, 1, 16384),
    IMAGE_MAX_BUFFER_SIZE(8 << 20, 1, 1 << 30),
    /** This and the next are in texels, for a 2-D image that is made from a buffer. */
    IMAGE_PITCH_ALIGNMENT(1, 1, 1 << 20),
    IMAGE_BASE_ADDRESS_ALIGNMENT(1, 1, 1 << 20),
    /** Only reported. Vector code runs one work-item in each lane, so vector types gain a kernel nothing. */
    PREFERRED_VECTOR_WIDTH_CHAR(1, 1, 16),
    PREFERRED_VECTOR_WIDTH_SHORT(1, 1, 16),
    PREFERRED_VECTOR_WIDTH_INT(1, 1, 16),
    PREFERRED_VECTOR_WIDTH_LONG(1, 1, 16),
    PREFERRED_VECTOR_WIDTH_FLOAT(1, 1, 16),
    PREFERRED_VECTOR_WIDTH_DOUBLE(1, 1, 16),
    PREFERRED_VECTOR_WIDTH_HALF(1, 1, 16),
    /** This and the rest are nominal: programs divide by them, and Java cannot ask for them. */
    MAX_CLOCK_FREQUENCY(2000, 1, 1 << 30),
    GLOBAL_MEM_CACHE_SIZE(8 << 20, 1, 1L << 46),
    GLOBAL_MEM_CACHELINE_SIZE(64, 1, 1 << 20);

    final long usual;
    final long least;
    final long most;

    Limit(long usual, long least, long most) {
        this.usual = usual;
        this.least = least;
        this.most = most;
    }
}
