package dev.cruller;

import dev.cruller.runtime.Cl;

/**
 * The type and size of an image. A size that the image does not have is zero.
 *
 * @param width in pixels
 * @param height in pixels, for two or three dimensions
 * @param depth in pixels, for three dimensions
 * @param layers for an array of images of one or two dimensions
 */
public record ImageShape(long width, long height, long depth, long layers) {
    /** Refuses sizes that make no type of image. */
    public ImageShape {
        if (width < 1 || height < 0 || depth < 0 || layers < 0 || (depth > 0 && (height == 0 || layers > 0))) {
            throw new OpenClException(
                    Cl.CL_INVALID_IMAGE_SIZE,
                    "no image has width " + width + ", height " + height + ", depth " + depth + " and " + layers
                            + " layers");
        }
    }

    /** An {@code image1d_t}. */
    public static ImageShape of(long width) {
        return new ImageShape(width, 0, 0, 0);
    }

    /** An {@code image2d_t}. */
    public static ImageShape of(long width, long height) {
        return new ImageShape(width, positive("height", height), 0, 0);
    }

    /** An {@code image3d_t}. */
    public static ImageShape of(long width, long height, long depth) {
        return new ImageShape(width, positive("height", height), positive("depth", depth), 0);
    }

    /** An {@code image1d_array_t} or {@code image2d_array_t} of this many such images. */
    public ImageShape withLayers(long count) {
        return new ImageShape(width, height, depth, positive("number of layers", count));
    }

    int objectType() {
        if (depth > 0) {
            return Cl.CL_MEM_OBJECT_IMAGE3D;
        }
        if (height > 0) {
            return layers > 0 ? Cl.CL_MEM_OBJECT_IMAGE2D_ARRAY : Cl.CL_MEM_OBJECT_IMAGE2D;
        }
        return layers > 0 ? Cl.CL_MEM_OBJECT_IMAGE1D_ARRAY : Cl.CL_MEM_OBJECT_IMAGE1D;
    }

    private static long positive(String what, long size) {
        if (size < 1) {
            throw new OpenClException(Cl.CL_INVALID_IMAGE_SIZE, "an image's " + what + " cannot be " + size);
        }
        return size;
    }
}
