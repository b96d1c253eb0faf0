package dev.cruller.runtime.api;

import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.ClImage;
import dev.cruller.runtime.ClMemory;
import dev.cruller.runtime.ImageFormat;
import dev.cruller.runtime.Info;
import java.lang.foreign.MemorySegment;
import java.util.List;

public final class Images {
    public static ClImage create(ClContext context, long[] properties, long flags, ImageFormat format, ImageDescription description, MemorySegment host) {
        throw new UnsupportedOperationException();
    }

    /** clCreateImage2D and clCreateImage3D, whose error codes differ. */
    public static ClImage createLegacy(ClContext context, long flags, ImageFormat format, ImageDescription description, MemorySegment host) {
        throw new UnsupportedOperationException();
    }

    public static List<ImageFormat> supportedFormats(ClContext context, long flags, int type) {
        throw new UnsupportedOperationException();
    }

    public static Info info(ClMemory image, int name) {
        throw new UnsupportedOperationException();
    }

}
