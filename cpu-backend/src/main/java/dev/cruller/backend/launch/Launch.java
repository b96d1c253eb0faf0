package dev.cruller.backend.launch;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of a kernel.
 *
 * @param arguments one for each parameter of the kernel's signature
 * @param subGroupSize a power of two up to 64
 * @param threads the most threads that may run work-groups, the calling one included
 * @param forced the kind of code to run, or null to choose by measured time
 * @param printed takes the bytes of each {@code printf} call, from any thread
 * @param tolerated if not null, takes each access out of bounds, from any thread, and the kernel goes on: such a read
 *     gives zero and such a write is dropped
 * @param checking null if nothing is checked or counted
 * @param shuffle if not null, the seed of the order in which work-groups and work-items run, on one thread
 * @param deviceSide null only for a kernel that uses no device queue or event
 */
public record Launch(
        NdRange range,
        List<Argument> arguments,
        int subGroupSize,
        int threads,
        @Nullable CodeKind forced,
        Cancellation cancellation,
        Consumer<byte[]> printed,
        @Nullable Consumer<Fault> tolerated,
        @Nullable Checking checking,
        @Nullable Long shuffle,
        @Nullable DeviceSide deviceSide) {

    /** A launch with no checks, in any order. */
    public Launch(
            NdRange range,
            List<Argument> arguments,
            int subGroupSize,
            int threads,
            @Nullable CodeKind forced,
            Cancellation cancellation,
            Consumer<byte[]> printed,
            @Nullable Consumer<Fault> tolerated) {
        this(range, arguments, subGroupSize, threads, forced, cancellation, printed, tolerated, null, null, null);
    }

    public Launch checked(@Nullable Checking checks) {
        return with(threads, checks, shuffle, deviceSide);
    }

    public Launch shuffled(long seed) {
        return with(1, checking, seed, deviceSide);
    }

    public Launch within(DeviceSide family) {
        return with(threads, checking, shuffle, family);
    }

    private Launch with(int most, @Nullable Checking checks, @Nullable Long seed, @Nullable DeviceSide family) {
        return new Launch(
                range, arguments, subGroupSize, most, forced, cancellation, printed, tolerated, checks, seed, family);
    }
}
