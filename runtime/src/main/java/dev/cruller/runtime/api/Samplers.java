package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_ADDRESS_CLAMP;
import static dev.cruller.runtime.Cl.CL_ADDRESS_MIRRORED_REPEAT;
import static dev.cruller.runtime.Cl.CL_ADDRESS_NONE;
import static dev.cruller.runtime.Cl.CL_FALSE;
import static dev.cruller.runtime.Cl.CL_FILTER_LINEAR;
import static dev.cruller.runtime.Cl.CL_FILTER_NEAREST;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_SAMPLER_ADDRESSING_MODE;
import static dev.cruller.runtime.Cl.CL_SAMPLER_CONTEXT;
import static dev.cruller.runtime.Cl.CL_SAMPLER_FILTER_MODE;
import static dev.cruller.runtime.Cl.CL_SAMPLER_NORMALIZED_COORDS;
import static dev.cruller.runtime.Cl.CL_SAMPLER_PROPERTIES;
import static dev.cruller.runtime.Cl.CL_SAMPLER_REFERENCE_COUNT;
import static dev.cruller.runtime.Cl.CL_TRUE;

import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClSampler;
import dev.cruller.runtime.objects.Info;

/** The calls about samplers. */
public final class Samplers {
    private Samplers() {}

    public static ClSampler create(ClContext context, int normalized, int addressing, int filter) {
        context.checkAlive();
        return create(context, normalized, addressing, filter, PropertyList.NONE);
    }

    public static ClSampler createWithProperties(ClContext context, long[] properties) {
        context.checkAlive();
        PropertyList list = new PropertyList(
                properties,
                CL_INVALID_VALUE,
                CL_SAMPLER_NORMALIZED_COORDS,
                CL_SAMPLER_ADDRESSING_MODE,
                CL_SAMPLER_FILTER_MODE);
        return create(
                context,
                list.get(CL_SAMPLER_NORMALIZED_COORDS, CL_TRUE),
                list.get(CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_CLAMP),
                list.get(CL_SAMPLER_FILTER_MODE, CL_FILTER_NEAREST),
                properties);
    }

    public static Info info(ClSampler sampler, int name) {
        sampler.checkAlive();
        return switch (name) {
            case CL_SAMPLER_REFERENCE_COUNT -> new Info.Int32(sampler.referenceCount());
            case CL_SAMPLER_CONTEXT -> new Info.Handle(sampler.context());
            case CL_SAMPLER_NORMALIZED_COORDS -> Info.of(sampler.isNormalized());
            case CL_SAMPLER_ADDRESSING_MODE -> new Info.Int32(sampler.addressing());
            case CL_SAMPLER_FILTER_MODE -> new Info.Int32(sampler.filter());
            case CL_SAMPLER_PROPERTIES -> sampler.properties();
            default -> throw Rules.unknownQuery("a sampler", name);
        };
    }

    private static ClSampler create(
            ClContext context, long normalized, long addressing, long filter, long[] properties) {
        context.require(Images.FEATURE);
        Rules.require(
                normalized == CL_TRUE || normalized == CL_FALSE,
                CL_INVALID_VALUE,
                "whether coordinates are normalized must be CL_TRUE or CL_FALSE");
        Rules.require(
                addressing >= CL_ADDRESS_NONE && addressing <= CL_ADDRESS_MIRRORED_REPEAT,
                CL_INVALID_VALUE,
                "there is no such addressing mode");
        Rules.require(
                filter == CL_FILTER_NEAREST || filter == CL_FILTER_LINEAR,
                CL_INVALID_VALUE,
                "there is no such filter mode");
        return new ClSampler(context, normalized == CL_TRUE, (int) addressing, (int) filter, properties);
    }
}
