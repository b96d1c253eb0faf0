package dev.cruller.runtime.objects;

import static dev.cruller.runtime.Cl.CL_ADDRESS_NONE;
import static dev.cruller.runtime.Cl.CL_FILTER_LINEAR;
import static dev.cruller.runtime.Cl.CL_FILTER_NEAREST;
import static dev.cruller.runtime.Cl.CL_INVALID_SAMPLER;

/** A sampler. */
public final class ClSampler extends ContextObject {
    private static final int NEAREST_BIT = 0x10;
    private static final int LINEAR_BIT = 0x20;

    private final boolean normalized;
    private final int addressing;
    private final int filter;
    private final Info properties;

    public ClSampler(ClContext context, boolean normalized, int addressing, int filter, long[] properties) {
        super(context);
        this.normalized = normalized;
        this.addressing = addressing;
        this.filter = filter;
        this.properties = Info.sizes(properties);
    }

    /** The sampler that has these {@link #bits}. */
    public static ClSampler ofBits(ClContext context, int bits) {
        int filter = (bits & LINEAR_BIT) != 0 ? CL_FILTER_LINEAR : CL_FILTER_NEAREST;
        return new ClSampler(
                context, (bits & 1) != 0, CL_ADDRESS_NONE + (bits & (NEAREST_BIT - 1)) / 2, filter, new long[0]);
    }

    @Override
    public int invalidCode() {
        return CL_INVALID_SAMPLER;
    }

    @Override
    public String noun() {
        return "sampler";
    }

    public boolean isNormalized() {
        return normalized;
    }

    public int addressing() {
        return addressing;
    }

    public int filter() {
        return filter;
    }

    public Info properties() {
        return properties;
    }

    /** The {@code CLK_*} bits, whose addressing modes are in the host's order and two apart. */
    public int bits() {
        return (normalized ? 1 : 0)
                | (2 * (addressing - CL_ADDRESS_NONE))
                | (filter == CL_FILTER_LINEAR ? LINEAR_BIT : NEAREST_BIT);
    }
}
