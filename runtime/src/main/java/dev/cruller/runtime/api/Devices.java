package dev.cruller.runtime.api;

import dev.cruller.runtime.ClDevice;
import dev.cruller.runtime.ClPlatform;
import dev.cruller.runtime.Info;
import java.util.List;

public final class Devices {
    public static Info platformInfo(ClPlatform platform, int name) {
        throw new UnsupportedOperationException();
    }

    /** clGetDeviceIDs. */
    public static List<ClDevice> ofType(ClPlatform platform, long type) {
        throw new UnsupportedOperationException();
    }

    public static Info info(ClDevice device, int name) {
        throw new UnsupportedOperationException();
    }

    /** How many sub-devices {@link #partition} would make. */
    public static int partitionCount(ClDevice device, long[] properties) {
        throw new UnsupportedOperationException();
    }

    public static List<ClDevice> partition(ClDevice device, long[] properties) {
        throw new UnsupportedOperationException();
    }

    /** The host's timer, which is also the device's. */
    public static long timer(ClDevice device) {
        throw new UnsupportedOperationException();
    }

}
