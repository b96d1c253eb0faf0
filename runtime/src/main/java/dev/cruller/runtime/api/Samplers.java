package dev.cruller.runtime.api;

import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.ClSampler;
import dev.cruller.runtime.Info;

public final class Samplers {
    public static ClSampler create(ClContext context, int normalized, int addressing, int filter) {
        throw new UnsupportedOperationException();
    }

    public static ClSampler createWithProperties(ClContext context, long[] properties) {
        throw new UnsupportedOperationException();
    }

    public static Info info(ClSampler sampler, int name) {
        throw new UnsupportedOperationException();
    }

}
