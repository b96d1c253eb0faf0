package dev.cruller.conformance.opencl;

/** The constants that the built-in suite uses, without their {@code CL_} prefix. It shares none with the runtime. */
public final class Cl {
    public static final int SUCCESS = 0;
    public static final int INVALID_VALUE = -30;
    public static final int DEVICE_TYPE_DEFAULT = 1 << 0;
    public static final int DEVICE_TYPE_CPU = 1 << 1;
    public static final int DEVICE_TYPE_GPU = 1 << 2;
    public static final int DEVICE_TYPE_ACCELERATOR = 1 << 3;
    public static final long DEVICE_TYPE_ALL = 0xFFFFFFFFL;
    public static final int PLATFORM_NAME = 0x0902;
    public static final int DEVICE_TYPE = 0x1000;
    public static final int DEVICE_NAME = 0x102B;
    public static final int DRIVER_VERSION = 0x102D;
    public static final int DEVICE_VERSION = 0x102F;

    private Cl() {}
}
