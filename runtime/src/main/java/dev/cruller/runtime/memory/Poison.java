package dev.cruller.runtime.memory;

import dev.cruller.backend.launch.SetBytes;
import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;

/**
 * What memory holds until something writes it, when checks are on. The word is a NaN as a float or in a double, a huge
 * number as an integer, and no valid pointer. It starts at each address that is a multiple of four.
 */
public final class Poison {
    public static final int WORD = SetBytes.PATTERN;

    private static final int CHUNK = 16 << 10;
    private static final MemorySegment WORDS = MemorySegment.ofArray(
            IntStream.generate(() -> WORD).limit(CHUNK / Integer.BYTES + 1).toArray());

    private Poison() {}

    public static void fill(MemorySegment bytes) {
        for (long at = 0; at < bytes.byteSize(); at += CHUNK) {
            MemorySegment.copy(WORDS, phase(bytes), bytes, at, Math.min(CHUNK, bytes.byteSize() - at));
        }
    }

    /** The offset of the first byte that is not poison, or -1. */
    public static long firstChange(MemorySegment bytes) {
        for (long at = 0; at < bytes.byteSize(); at += CHUNK) {
            long length = Math.min(CHUNK, bytes.byteSize() - at);
            long change = MemorySegment.mismatch(WORDS, phase(bytes), phase(bytes) + length, bytes, at, at + length);
            if (change >= 0) {
                return at + change;
            }
        }
        return -1;
    }

    private static long phase(MemorySegment bytes) {
        return bytes.address() % Integer.BYTES;
    }
}
