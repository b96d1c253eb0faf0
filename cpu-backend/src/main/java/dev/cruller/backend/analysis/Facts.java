package dev.cruller.backend.analysis;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Detail.Range.Property;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Numbers that launches have had in common, and that code may take as constants: the range, the scalar arguments and
 * the sizes of objects. It keeps no memory alive.
 */
public final class Facts {
    /** Holds for any launch. */
    public static final Facts NONE = new Facts(new long[0], 0);

    /** An argument that has this value only goes without a fact. */
    private static final long UNKNOWN = 0x8badf00ddeadfa11L;

    private static final int APART = Property.TABLE_SIZE;
    private static final int FIRST_WORD = APART + 1;

    /** The size of an object comes first, and then the six extents and pitches of an image. */
    private static final int PER_PARAMETER = 7;

    private final long[] values;
    private final int firstObject;

    private Facts(long[] values, int firstObject) {
        this.values = values;
        this.firstObject = firstObject;
    }

    /**
     * All the facts of one launch.
     *
     * @param words its scalar arguments, as raw bits
     * @param usesGroups whether the kernel can tell how work-items are grouped
     */
    public static Facts of(Launch launch, long[] words, boolean usesGroups) {
        List<Argument> arguments = launch.arguments();
        int firstObject = FIRST_WORD + words.length;
        long[] values = new long[firstObject + PER_PARAMETER * arguments.size()];
        Arrays.fill(values, 0, APART, UNKNOWN);
        NdRange range = launch.range();
        for (int d = 0; d < 3; d++) {
            values[Property.GLOBAL_SIZE.index(d)] = range.global().get(d);
            values[Property.GLOBAL_OFFSET.index(d)] = range.offset().get(d);
            if (usesGroups) {
                long local = range.local().get(d);
                values[Property.LOCAL_SIZE.index(d)] = range.global().get(d) % local == 0 ? local : UNKNOWN;
                values[Property.ENQUEUED_LOCAL_SIZE.index(d)] = local;
                values[Property.GROUP_COUNT.index(d)] = range.groups(d);
            }
        }
        values[Property.DIMENSIONS.index(0)] = range.dimensions();
        values[Property.MAX_SUB_GROUP_SIZE.index(0)] = launch.subGroupSize();
        values[APART] = areApart(arguments) ? 1 : UNKNOWN;
        System.arraycopy(words, 0, values, FIRST_WORD, words.length);
        for (int i = 0; i < arguments.size(); i++) {
            int at = firstObject + PER_PARAMETER * i;
            values[at] = arguments.get(i) instanceof Argument.Local local
                    ? local.size()
                    : arguments.get(i).memory().byteSize();
            if (arguments.get(i) instanceof Argument.Image image) {
                long[] layout = {
                    image.width(), image.height(), image.depth(), image.layers(), image.rowPitch(), image.slicePitch()
                };
                System.arraycopy(layout, 0, values, at + 1, layout.length);
            }
        }
        return new Facts(values, firstObject);
    }

    private static boolean areApart(List<Argument> arguments) {
        for (int i = 1; i < arguments.size(); i++) {
            for (int j = 0; j < i; j++) {
                if (arguments.get(i).overlaps(arguments.get(j))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Whether the other facts include all of these. */
    public boolean holdFor(Facts launch) {
        return sharedWith(launch) == this;
    }

    /** Those that also hold for another launch of the kernel; this very object if all do. */
    public Facts sharedWith(Facts launch) {
        long[] shared = values;
        for (int i = 0; i < values.length; i++) {
            if (values[i] != UNKNOWN && values[i] != launch.values[i]) {
                shared = shared == values ? values.clone() : shared;
                shared[i] = UNKNOWN;
            }
        }
        return shared == values ? this : new Facts(shared, firstObject);
    }

    public @Nullable Long range(Detail.Range range) {
        return at(range.property().index(range.dimension()));
    }

    public @Nullable Long word(int index) {
        return at(FIRST_WORD + index);
    }

    /** The bytes of the object that a parameter gets, or zero. */
    public long size(int parameter) {
        return Objects.requireNonNullElse(at(firstObject + PER_PARAMETER * parameter), 0L);
    }

    /** An extent or a pitch. */
    public @Nullable Long image(int parameter, Detail.Image property) {
        return at(firstObject + PER_PARAMETER * parameter + 1 + property.ordinal());
    }

    /** Whether no two arguments share a byte. */
    public boolean argumentsAreApart() {
        return at(APART) != null;
    }

    /** The bounds of the ids, if no global one reaches {@link IdLimits#ID_LIMIT}. */
    public IdLimits limits() {
        long[] global = new long[3];
        long[] local = new long[3];
        long[] groups = new long[3];
        for (int d = 0; d < 3; d++) {
            global[d] = at(Property.GLOBAL_SIZE.index(d)) instanceof Long size
                            && at(Property.GLOBAL_OFFSET.index(d)) instanceof Long offset
                    ? offset + size
                    : IdLimits.ID_LIMIT;
            local[d] = Objects.requireNonNullElse(
                    at(Property.ENQUEUED_LOCAL_SIZE.index(d)),
                    IdLimits.NONE.local().get(d));
            groups[d] = Objects.requireNonNullElse(at(Property.GROUP_COUNT.index(d)), global[d]);
        }
        return new IdLimits(extent(global), extent(local), extent(groups));
    }

    private static Extent extent(long[] sizes) {
        return new Extent(sizes[0], sizes[1], sizes[2]);
    }

    private @Nullable Long at(int index) {
        return index < values.length && values[index] != UNKNOWN ? values[index] : null;
    }
}
