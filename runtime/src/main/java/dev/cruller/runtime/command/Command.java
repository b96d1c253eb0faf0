package dev.cruller.runtime.command;

import static dev.cruller.runtime.Cl.CL_MAP_READ;
import static dev.cruller.runtime.Cl.CL_MAP_WRITE_INVALIDATE_REGION;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.runtime.ImageLayout;
import dev.cruller.runtime.memory.Box;
import dev.cruller.runtime.objects.BoundArgument;
import dev.cruller.runtime.objects.ClImage;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.objects.QueueHandle;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One valid command. A validator in {@code dev.cruller.runtime.api} makes it, and the scheduler, the checks and captures
 * all read it. It keeps nothing alive and does not change when it runs, so it may be enqueued any number of times.
 */
public sealed interface Command {
    /** The {@code cl_command_type}. */
    int type();

    /** The objects that must live until it has ended. */
    default List<? extends ClObject> uses() {
        return List.of();
    }

    /** Every read, write and copy. A side has no object if it is the host's own memory or SVM. */
    record Copy(
            int type,
            @Nullable ClMemory from,
            Box source,
            @Nullable ClMemory to,
            Box target) implements Command {
        @Override
        public List<ClMemory> uses() {
            return from == null || to == null ? listOf(from == null ? to : from) : List.of(from, to);
        }
    }

    /** Repeats a pattern in an object or, with none, in SVM. */
    @SuppressWarnings("ArrayRecordComponent") // Nothing compares or changes the pattern.
    record Fill(int type, @Nullable ClMemory memory, Box target, byte[] pattern) implements Command {
        @Override
        public List<ClMemory> uses() {
            return listOf(memory);
        }
    }

    /**
     * Lends the host a region of an object or, with none, of SVM.
     *
     * @param view where the host finds the region, which is elsewhere if the device keeps its memory to itself
     */
    record Map(int type, @Nullable ClMemory memory, long flags, Box region, MemorySegment view) implements Command {
        @Override
        public List<ClMemory> uses() {
            return listOf(memory);
        }

        public boolean forReading() {
            return (flags & CL_MAP_READ) != 0;
        }

        public boolean forWriting() {
            return flags != CL_MAP_READ;
        }

        /** Whether the region's contents are thrown away. */
        public boolean invalidates() {
            return flags == CL_MAP_WRITE_INVALIDATE_REGION;
        }

        /** Zero unless it is of an image. */
        public long rowPitch() {
            return memory instanceof ClImage image ? image.shape().rowPitch() : 0;
        }

        /** Zero unless it is of an image with slices or layers. */
        public long slicePitch() {
            return memory instanceof ClImage image && ImageLayout.hasSlices(image.type())
                    ? image.shape().slicePitch()
                    : 0;
        }
    }

    /** Ends the mapping whose {@linkplain Map#view view} starts at an address. */
    record Unmap(int type, @Nullable ClMemory memory, long address) implements Command {
        @Override
        public List<ClMemory> uses() {
            return listOf(memory);
        }
    }

    /**
     * Moves nothing, since all devices share one memory.
     *
     * @param discarded the bytes whose contents the host has given up
     */
    record Migrate(int type, List<ClMemory> uses, List<MemorySegment> discarded) implements Command {}

    /**
     * Runs a kernel with one argument for each of its parameters. The range may be empty.
     *
     * @param defaultQueue the device's default device queue at the time of the call, if it had one
     */
    record KernelLaunch(
            int type,
            ClKernel kernel,
            ClKernel.Variant variant,
            NdRange range,
            List<BoundArgument> arguments,
            Reach reach,
            @Nullable QueueHandle defaultQueue)
            implements Command {
        @Override
        public List<ClObject> uses() {
            List<ClObject> uses = new ArrayList<>(arguments.size() + 1);
            uses.add(kernel);
            for (BoundArgument argument : arguments) {
                if (argument.memory() != null) {
                    uses.add(argument.memory());
                }
            }
            uses.addAll(reach.buffers().values());
            return uses;
        }

        /** What it may do with an allocation that it has found by its address. */
        public Checking.Rights rightsIn(MemorySegment allocation) {
            Argument whole = new Argument.Memory(allocation, 0);
            return arguments.stream().anyMatch(argument -> argument.argument().overlaps(whole))
                    ? Checking.Rights.READ_WRITE
                    : reach.rightsIn(kernel.context(), allocation);
        }

        public KernelLaunch reaching(Reach other) {
            return new KernelLaunch(type, kernel, variant, range, arguments, other, defaultQueue);
        }

        /** The launch of a block that this one, or one that descends from it, enqueues. */
        public KernelLaunch ofChild(ClKernel.Variant block, NdRange over, List<BoundArgument> captured) {
            return new KernelLaunch(type, kernel, block, over, captured, reach, defaultQueue);
        }
    }

    /** Runs the host's own code, which may use the bytes of some buffers. It fails by throwing. */
    record HostCall(int type, List<ClMemory> uses, Runnable function) implements Command {}

    /** A marker, a barrier or an edge of a command buffer, which only orders other commands. */
    record Marker(int type) implements Command {}

    private static List<ClMemory> listOf(@Nullable ClMemory memory) {
        return memory == null ? List.of() : List.of(memory);
    }
}
