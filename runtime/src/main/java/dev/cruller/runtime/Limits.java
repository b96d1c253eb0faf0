package dev.cruller.runtime;

import dev.cruller.backend.launch.NdRange;
import java.util.List;

/** The device's fixed limits. */
public final class Limits {
    public static final int GROUP_SIZE = NdRange.MAX_GROUP_SIZE;
    public static final int PREFERRED_GROUP_MULTIPLE = 16;
    public static final int DEFAULT_SUB_GROUP_SIZE = 8;
    public static final List<Long> SUB_GROUP_SIZES = List.of(4L, 8L, 16L, 32L);
    public static final long LOCAL_MEMORY = 256 << 10;
    public static final int IMAGE_2D_SIDE = 16384;
    public static final int IMAGE_3D_SIDE = 2048;
    public static final int IMAGE_LAYERS = 2048;
    public static final int IMAGE_BUFFER_WIDTH = 8 << 20;
    public static final int PIPE_PACKET_SIZE = 1024;

    private Limits() {}
}
