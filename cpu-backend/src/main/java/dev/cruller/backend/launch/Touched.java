package dev.cruller.backend.launch;

import java.lang.foreign.MemorySegment;

/**
 * The bytes of one allocation in global memory that a launch accessed.
 *
 * @param read by loads and atomic loads
 * @param written by plain stores
 * @param atomic by atomics that may write
 */
public record Touched(MemorySegment allocation, ByteFlags read, ByteFlags written, ByteFlags atomic) {
    public static Touched nothingOf(MemorySegment allocation) {
        return new Touched(allocation, new ByteFlags(allocation), new ByteFlags(allocation), new ByteFlags(allocation));
    }

    /** Takes over what another has of the same allocation, which must not be used afterwards. */
    public void absorb(Touched other) {
        read.absorb(other.read);
        written.absorb(other.written);
        atomic.absorb(other.atomic);
    }
}
