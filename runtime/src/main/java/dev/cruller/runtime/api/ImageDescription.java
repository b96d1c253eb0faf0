package dev.cruller.runtime.api;

import dev.cruller.runtime.ClMemory;
import org.jspecify.annotations.Nullable;

/** A {@code cl_image_desc}. */
public record ImageDescription(
        int type,
        long width,
        long height,
        long depth,
        long arraySize,
        long rowPitch,
        long slicePitch,
        int mipLevels,
        int samples,
        @Nullable ClMemory parent) {}
