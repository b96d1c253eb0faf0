package dev.cruller.runtime.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.cruller.backend.launch.Extent;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Rows and slices of bytes, the first of which starts a segment. Rows do not overlap and lie in rising order.
 *
 * @param size bytes in a row, rows in a slice, and slices
 */
public record Box(MemorySegment bytes, Extent size, long rowPitch, long slicePitch) {
    private static final long FILL_CHUNK = 4 << 10;

    /** One core moves this much in about the time that it takes to wake another. */
    private static final long PIECE = 1 << 20;

    private interface Piece {
        void move(long start, long length);
    }

    /** One row. */
    public static Box of(MemorySegment bytes) {
        return packed(bytes, new Extent(bytes.byteSize(), 1, 1));
    }

    public static Box packed(MemorySegment bytes, Extent size) {
        return new Box(bytes, size, size.x(), size.x() * size.y());
    }

    /**
     * The bytes from the first of a box to its last.
     *
     * @throws ArithmeticException if they are too many to count
     */
    public static long span(Extent size, long rowPitch, long slicePitch) {
        long rows = Math.multiplyExact(size.y() - 1, rowPitch);
        return Math.addExact(Math.addExact(Math.multiplyExact(size.z() - 1, slicePitch), rows), size.x());
    }

    /** Copies to a box of the same size. */
    public void copyTo(Box target) {
        if (isContiguous() && target.isContiguous()) {
            boolean confined = Confinement.isConfined(bytes) || Confinement.isConfined(target.bytes);
            inPieces(
                    size.product(),
                    confined ? Math.max(PIECE, size.product()) : PIECE,
                    (start, length) -> MemorySegment.copy(bytes, start, target.bytes, start, length));
            return;
        }
        for (long row = 0; row < rows(); row++) {
            MemorySegment.copy(bytes, offset(row), target.bytes, target.offset(row), size.x());
        }
    }

    /** Repeats a pattern, whose length divides that of a row. */
    public void fill(byte[] pattern) {
        if (isContiguous()) {
            inPieces(
                    size.product(),
                    Math.ceilDiv(PIECE, pattern.length) * pattern.length,
                    (start, length) -> fill(bytes.asSlice(start, length), pattern));
            return;
        }
        fill(bytes.asSlice(0, size.x()), pattern);
        for (long row = 1; row < rows(); row++) {
            MemorySegment.copy(bytes, 0, bytes, offset(row), size.x());
        }
    }

    /** Whether two boxes in native memory share a byte. */
    public boolean overlaps(Box other) {
        if (bytes.asOverlappingSlice(other.bytes).isEmpty()) {
            return false;
        }
        long mine = 0;
        long theirs = 0;
        while (mine < rows() && theirs < other.rows()) {
            long start = bytes.address() + offset(mine);
            long otherStart = other.bytes.address() + other.offset(theirs);
            if (start + size.x() <= otherStart) {
                mine++;
            } else if (otherStart + other.size.x() <= start) {
                theirs++;
            } else {
                return true;
            }
        }
        return false;
    }

    /** One core cannot use all of the memory's bandwidth, so several share a long transfer. */
    private static void inPieces(long total, long length, Piece piece) {
        if (total < 4 * length) {
            piece.move(0, total);
            return;
        }
        LongStream.range(0, Math.ceilDiv(total, length))
                .parallel()
                .forEach(i -> piece.move(i * length, Math.min(length, total - i * length)));
    }

    private static void fill(MemorySegment target, byte[] pattern) {
        long length = target.byteSize();
        if (length == 0 || Arrays.equals(pattern, 1, pattern.length, pattern, 0, pattern.length - 1)) {
            target.fill(pattern[0]);
            return;
        }
        MemorySegment.copy(pattern, 0, target, JAVA_BYTE, 0, pattern.length);
        // Doubles what is filled until that is a chunk that still fits the cache, then repeats the chunk.
        long chunk = pattern.length;
        for (long done = chunk; done < length; ) {
            long count = Math.min(chunk, length - done);
            MemorySegment.copy(target, 0, target, done, count);
            done += count;
            chunk = chunk < FILL_CHUNK ? done : chunk;
        }
    }

    /** The same rows in other memory, from the same offset of that as this box has in a segment. */
    public Box moved(MemorySegment from, MemorySegment to) {
        return new Box(to.asSlice(bytes.address() - from.address(), bytes.byteSize()), size, rowPitch, slicePitch);
    }

    /** The first byte that differs from a box of the same size, as an offset in {@link #bytes}; -1 if none does. */
    public long mismatch(Box other) {
        if (isContiguous() && other.isContiguous()) {
            return runs().getFirst().mismatch(other.runs().getFirst());
        }
        for (long row = 0; row < rows(); row++) {
            long change = row(row).mismatch(other.row(row));
            if (change >= 0) {
                return offset(row) + change;
            }
        }
        return -1;
    }

    /** Its bytes, in as few pieces as hold nothing else, or else row by row. */
    public List<MemorySegment> runs() {
        return isContiguous()
                ? List.of(bytes.asSlice(0, size.product()))
                : LongStream.range(0, rows()).mapToObj(this::row).toList();
    }

    public MemorySegment row(long row) {
        return bytes.asSlice(offset(row), size.x());
    }

    public boolean isContiguous() {
        return span(size, rowPitch, slicePitch) == size.product();
    }

    public long rows() {
        return size.y() * size.z();
    }

    private long offset(long row) {
        return row / size.y() * slicePitch + row % size.y() * rowPitch;
    }
}
