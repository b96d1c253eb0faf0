package dev.cruller.runtime;

import dev.cruller.backend.launch.Extent;

public final class ClImage extends ClMemory {
    public ImageFormat format() {
        throw new UnsupportedOperationException();
    }

    /** Width, then height or layers, then depth or layers: the region of the whole image. */
    public Extent extent() {
        throw new UnsupportedOperationException();
    }

}
