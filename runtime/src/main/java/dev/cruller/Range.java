package dev.cruller;

import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.Cl;
import dev.cruller.runtime.api.Launches;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.command.LaunchRequest;
import dev.cruller.runtime.objects.BoundArgument;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ExecInfo;
import dev.cruller.runtime.scheduling.ClQueue;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The work-items of a launch, in one to three dimensions. Each {@code with} method gives a changed copy. */
public final class Range {
    private final long[] global;
    private final long @Nullable [] local;
    private final long @Nullable [] offset;

    private Range(long[] global, long @Nullable [] local, long @Nullable [] offset) {
        this.global = global;
        this.local = local;
        this.offset = offset;
    }

    /** This many work-items in each dimension, in work-groups of a size that Cruller chooses. */
    public static Range of(long... size) {
        if (size.length < 1 || size.length > 3) {
            throw new OpenClException(
                    Cl.CL_INVALID_WORK_DIMENSION, "a range has 1 to 3 dimensions, not " + size.length);
        }
        return new Range(checked("global size", size, size.length, Cl.CL_INVALID_GLOBAL_WORK_SIZE), null, null);
    }

    /** Sets the size of a work-group in each dimension. */
    public Range withLocal(long... size) {
        return new Range(global, checked("local size", size, global.length, Cl.CL_INVALID_WORK_GROUP_SIZE), offset);
    }

    /** Sets the global id of the first work-item. */
    public Range withOffset(long... first) {
        return new Range(global, local, checked("offset", first, global.length, Cl.CL_INVALID_GLOBAL_OFFSET));
    }

    @Override
    public String toString() {
        return "global " + Arrays.toString(global)
                + (local == null ? "" : ", local " + Arrays.toString(local))
                + (offset == null ? "" : ", offset " + Arrays.toString(offset));
    }

    Command launch(ClQueue queue, Kernel owner, List<BoundArgument> arguments) {
        return Launches.ndRange(queue, request(queue, owner, arguments));
    }

    LaunchRequest request(ClQueue queue, Kernel owner, List<? extends @Nullable BoundArgument> arguments) {
        ClKernel kernel = owner.unwrap();
        owner.context().provideDefaultQueue(kernel, queue);
        return new LaunchRequest(
                kernel, arguments, ExecInfo.UNLIMITED, global.length, offset, global, localFor(kernel));
    }

    long[] localSize(ClQueue queue, ClKernel kernel) {
        long[] given = localFor(kernel);
        if (given != null) {
            return given.clone();
        }
        Extent chosen = Launches.chosenLocalSize(queue, kernel, global.length, offset, global);
        return Arrays.copyOf(new long[] {chosen.x(), chosen.y(), chosen.z()}, global.length);
    }

    /** C makes its callers repeat a kernel's {@code reqd_work_group_size}. */
    private long @Nullable [] localFor(ClKernel kernel) {
        List<Long> required = kernel.signature().requiredLocalSize();
        if (local != null || required.isEmpty()) {
            return local;
        }
        return required.stream().limit(global.length).mapToLong(Long::longValue).toArray();
    }

    private static long[] checked(String what, long[] values, int dimensions, int code) {
        if (values.length != dimensions) {
            throw new OpenClException(
                    code,
                    "the " + what + " " + Arrays.toString(values) + " must have as many dimensions as the global size, "
                            + dimensions);
        }
        for (long value : values) {
            if (value < 0) {
                throw new OpenClException(code, "the " + what + " " + Arrays.toString(values) + " is negative");
            }
        }
        return values.clone();
    }
}
