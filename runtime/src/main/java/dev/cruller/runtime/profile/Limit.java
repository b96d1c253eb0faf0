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
    MAX_PARAMETER_SIZE(1024, 1, 1 << 30),
    MAX_CONSTANT_BUFFER_SIZE(4 << 20, 1, 1L << 46),
    MAX_CONSTANT_ARGS(16, 1, 1 << 30),
    MAX_READ_IMAGE_ARGS(128, 1, 1 << 30),
    MAX_WRITE_IMAGE_ARGS(64, 1, 1 << 30),
    MAX_SAMPLERS(16, 1, 1 << 30),
    IMAGE2D_MAX_WIDTH(16384, 1, 65536),
    IMAGE2D_MAX_HEIGHT(16384, 1, 65536),
    IMAGE3D_MAX_WIDTH(2048, 1, 16384),
    IMAGE3D_MAX_HEIGHT(2048, 1, 16384),
    IMAGE3D_MAX_DEPTH(2048, 1, 16384),
    IMAGE_MAX_ARRAY_SIZE(2048, 1, 16384),
    IMAGE_MAX_BUFFER_SIZE(8 << 20, 1, 1 << 30);

    final long usual;
    final long least;
    final long most;

    Limit(long usual, long least, long most) {
        this.usual = usual;
        this.least = least;
        this.most = most;
    }
}
