package dev.cruller.runtime.command;

import static dev.cruller.runtime.Cl.CL_INVALID_GLOBAL_OFFSET;
import static dev.cruller.runtime.Cl.CL_INVALID_GLOBAL_WORK_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_WORK_DIMENSION;
import static dev.cruller.runtime.Cl.CL_INVALID_WORK_GROUP_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_WORK_ITEM_SIZE;

import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.ir.KernelSignature;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.profile.Capability;
import dev.cruller.runtime.profile.Limit;
import dev.cruller.runtime.profile.Profile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the sizes of a launch, and chooses a local size that depends on nothing but them, kernel and profile. */
public final class WorkSizes {
    private static final long LARGEST_CHOICE = 256;
    private static final long SMALLEST_CHOICE = 64;
    private static final long WHOLE_VECTORS = 16;

    /** A launch with room for this many groups gets them, so that threads can share it. */
    private static final long WANTED_GROUPS = 16;

    private WorkSizes() {}

    /** A null global size counts as zero, and then nothing runs. */
    public static NdRange check(
            ClKernel.Variant variant,
            int dimensions,
            long @Nullable [] offsets,
            long @Nullable [] globals,
            long @Nullable [] locals) {
        KernelSignature kernel = variant.signature();
        Profile profile = variant.device().platform().profile();
        boolean uniform = kernel.uniformGroups() || !profile.has(Capability.NON_UNIFORM_WORK_GROUPS);
        if (dimensions < 1 || dimensions > 3) {
            throw new ClException(CL_INVALID_WORK_DIMENSION, "a launch has 1 to 3 dimensions, not " + dimensions);
        }
        Extent offset = offsets == null ? Extent.ZERO : extent(offsets, dimensions, 0);
        Extent global = globals == null ? Extent.ZERO : extent(globals, dimensions, 1);
        checkGlobal(offset, global);
        if (global.product() == 0) {
            require(
                    profile.modern(),
                    CL_INVALID_GLOBAL_WORK_SIZE,
                    "OpenCL 1.2 takes no global size that is null or zero");
            return new NdRange(dimensions, offset, global, Extent.ONE);
        }
        List<Long> required = kernel.requiredLocalSize();
        Extent wanted = required.isEmpty() ? null : new Extent(required.get(0), required.get(1), required.get(2));
        Extent local = locals != null
                ? extent(locals, dimensions, 1)
                : wanted != null ? wanted : choose(global, uniform, profile);
        checkLimits(local, profile);
        for (int i = 0; i < 3; i++) {
            if (wanted != null && (local.get(i) != wanted.get(i) || (i >= dimensions && local.get(i) != 1))) {
                throw new ClException(
                        CL_INVALID_WORK_GROUP_SIZE,
                        "kernel " + kernel.title() + " requires the local size " + wanted + ", which a " + dimensions
                                + "-D launch with " + local + " does not have");
            }
            if (uniform && global.get(i) % local.get(i) != 0) {
                throw new ClException(
                        CL_INVALID_WORK_GROUP_SIZE,
                        "the local size " + local + " does not divide the global size " + global
                                + (profile.has(Capability.NON_UNIFORM_WORK_GROUPS)
                                        ? "; uneven work-groups need -cl-std=CL3.0 and no -cl-uniform-work-group-size"
                                        : ", and the device has no uneven work-groups"));
            }
        }
        return new NdRange(dimensions, offset, global, local);
    }

    private static Extent extent(long[] values, int dimensions, long padding) {
        require(values.length >= dimensions, CL_INVALID_WORK_DIMENSION, "a size has too few dimensions");
        return new Extent(values[0], dimensions > 1 ? values[1] : padding, dimensions > 2 ? values[2] : padding);
    }

    private static void checkGlobal(Extent offset, Extent global) {
        long items = 1;
        for (int i = 0; i < 3; i++) {
            long size = global.get(i);
            if (size < 0 || Math.multiplyHigh(items, size) != 0 || items * size < 0) {
                throw new ClException(
                        CL_INVALID_GLOBAL_WORK_SIZE,
                        "the global size " + global + " is negative or too large to count");
            }
            items *= size;
            require(
                    Long.compareUnsigned(offset.get(i) + size, size) >= 0,
                    CL_INVALID_GLOBAL_OFFSET,
                    "the global offset plus the global size does not fit in a size_t");
        }
    }

    private static void checkLimits(Extent local, Profile profile) {
        long most = profile.get(Limit.MAX_WORK_GROUP_SIZE);
        for (int i = 0; i < 3; i++) {
            if (local.get(i) < 0 || local.get(i) > profile.itemSizes().get(i)) {
                throw new ClException(
                        CL_INVALID_WORK_ITEM_SIZE,
                        "the local size " + local + " is outside 1 to "
                                + profile.itemSizes().get(i) + " in dimension " + i);
            }
        }
        if (local.product() == 0 || local.product() > most) {
            throw new ClException(
                    CL_INVALID_WORK_GROUP_SIZE,
                    "the local size " + local + " has " + local.product() + " work-items, but must have from 1 to "
                            + most);
        }
    }

    private static Extent choose(Extent global, boolean uniform, Profile profile) {
        long most = Math.min(LARGEST_CHOICE, profile.get(Limit.MAX_WORK_GROUP_SIZE));
        Extent sides = profile.itemSizes();
        long room = Math.min(most, Math.max(Long.highestOneBit(global.product() / WANTED_GROUPS), SMALLEST_CHOICE));
        long x = chooseRow(global.x(), Math.min(room, sides.x()), Math.min(most, sides.x()), uniform);
        long y = largestDivisor(global.y(), Math.clamp(room / x, 1, sides.y()), 1);
        return new Extent(x, y, largestDivisor(global.z(), Math.clamp(room / (x * y), 1, sides.z()), 1));
    }

    /** Lanes run along x, so a row should be whole vectors, and failing that long. */
    private static long chooseRow(long size, long room, long most, boolean uniform) {
        long whole = largestDivisor(size, room, WHOLE_VECTORS);
        if (whole > 0 && whole >= room / 4) {
            return whole;
        }
        long any = largestDivisor(size, room, 1);
        if (any >= WHOLE_VECTORS || any == size) {
            return any;
        }
        return uniform ? largestDivisor(size, most, 1) : room;
    }

    /** The largest divisor of a size that is a multiple of a step and within a limit; zero if there is none. */
    private static long largestDivisor(long size, long limit, long step) {
        long candidate = Math.min(size, limit) / step * step;
        while (candidate > 0 && size % candidate != 0) {
            candidate -= step;
        }
        return candidate;
    }

    private static void require(boolean holds, int code, String rule) {
        if (!holds) {
            throw new ClException(code, rule);
        }
    }
}
