package dev.cruller;

import dev.cruller.runtime.Cl;
import dev.cruller.runtime.api.Samplers;
import dev.cruller.runtime.objects.ClSampler;

/** How a kernel's {@code read_image} calls turn coordinates into pixels. */
public final class Sampler implements AutoCloseable {
    /** What coordinates count. */
    public enum Coordinates {
        /** Pixels, from 0 to the image's size. */
        PIXELS,
        /** Fractions of the image's size, from 0 to 1. */
        NORMALIZED
    }

    /** What a coordinate outside the image gives. */
    public enum Addressing {
        /** The kernel promises that there is none. */
        NONE(Cl.CL_ADDRESS_NONE),
        /** The nearest pixel on the edge. */
        CLAMP_TO_EDGE(Cl.CL_ADDRESS_CLAMP_TO_EDGE),
        /** The border colour. */
        CLAMP(Cl.CL_ADDRESS_CLAMP),
        /** The image repeats. For normalized coordinates only. */
        REPEAT(Cl.CL_ADDRESS_REPEAT),
        /** The image repeats, mirrored each time. For normalized coordinates only. */
        MIRRORED_REPEAT(Cl.CL_ADDRESS_MIRRORED_REPEAT);

        private final int code;

        Addressing(int code) {
            this.code = code;
        }
    }

    /** What a coordinate between pixels gives. */
    public enum Filter {
        /** The nearest pixel. */
        NEAREST,
        /** A weighted mean of the pixels around it. */
        LINEAR
    }

    private final Owned<ClSampler> sampler;

    Sampler(Context context, Coordinates coordinates, Addressing addressing, Filter filter) {
        int normalized = coordinates == Coordinates.NORMALIZED ? Cl.CL_TRUE : Cl.CL_FALSE;
        int filterCode = filter == Filter.LINEAR ? Cl.CL_FILTER_LINEAR : Cl.CL_FILTER_NEAREST;
        sampler = context.own(
                "sampler", Calls.get(() -> Samplers.create(context.unwrap(), normalized, addressing.code, filterCode)));
    }

    /** Frees the sampler. */
    @Override
    public void close() {
        sampler.close();
    }

    ClSampler unwrap() {
        return sampler.get();
    }
}
