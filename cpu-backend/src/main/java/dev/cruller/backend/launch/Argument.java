package dev.cruller.backend.launch;

import dev.cruller.ir.Detail;
import java.lang.foreign.MemorySegment;
import java.util.Map;

/** The value of one kernel parameter. The caller has checked that it suits the parameter. */
public sealed interface Argument {
    /** The buffer or image that it refers to; empty for any other argument. */
    default MemorySegment memory() {
        return this instanceof Memory pointer
                ? pointer.object()
                : this instanceof Image image ? image.texels() : MemorySegment.NULL;
    }

    default boolean hasUnsetBytes() {
        return this instanceof Bytes bytes && !bytes.unset().isEmpty();
    }

    /** Whether the {@link #memory} of two arguments has a byte in common. */
    default boolean overlaps(Argument other) {
        MemorySegment a = memory();
        MemorySegment b = other.memory();
        return Math.max(a.address(), b.address()) < Math.min(a.address() + a.byteSize(), b.address() + b.byteSize());
    }

    /**
     * A scalar, vector or struct, as it lies in memory.
     *
     * @param unset the bytes that had no value when a block captured them, by their offsets
     */
    record Bytes(MemorySegment value, Map<Long, UnsetParts.Part> unset) implements Argument {
        public Bytes(MemorySegment value) {
            this(value, Map.of());
        }
    }

    /** A pointer into a native segment, whose bounds are the bounds that the kernel gets. Also a pipe. */
    record Memory(MemorySegment object, long offset) implements Argument {
        public static final Memory NULL = new Memory(MemorySegment.NULL, 0);
    }

    /** Local memory of this many bytes for each work-group. */
    record Local(long size) implements Argument {}

    /** The {@code CLK_*} bits of a sampler. */
    record Sampler(int bits) implements Argument {}

    /** An image in a native segment. {@link Detail.Image} describes the fields. */
    record Image(
            MemorySegment texels,
            long width,
            long height,
            long depth,
            long layers,
            long rowPitch,
            long slicePitch,
            int channelOrder,
            int channelType)
            implements Argument {
        public long get(Detail.Image property) {
            return switch (property) {
                case WIDTH -> width;
                case HEIGHT -> height;
                case DEPTH -> depth;
                case LAYERS -> layers;
                case ROW_PITCH -> rowPitch;
                case SLICE_PITCH -> slicePitch;
                case CHANNEL_ORDER -> channelOrder;
                case CHANNEL_TYPE -> channelType;
            };
        }
    }
}
