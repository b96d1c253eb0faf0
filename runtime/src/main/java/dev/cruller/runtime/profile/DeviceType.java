package dev.cruller.runtime.profile;

/** What the device says that it is, in the order of the bits of {@code cl_device_type}. */
public enum DeviceType {
    CPU,
    GPU,
    ACCELERATOR;

    public long bit() {
        return 2L << ordinal();
    }
}
