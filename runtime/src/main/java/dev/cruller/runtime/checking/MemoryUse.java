package dev.cruller.runtime.checking;

import dev.cruller.backend.launch.ByteFlags;
import dev.cruller.backend.launch.Touched;
import dev.cruller.runtime.memory.Box;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Bytes of native memory that a command used in one way. They are kept as runs or, if those would take more room, as
 * flags. So comparing two takes time in proportion to what was used, and not to the size of the object.
 */
final class MemoryUse {
    /** Flags for this many bytes cost about as much to compare as one run. */
    private static final int BYTES_PER_RUN = 512;

    final Kind kind;
    final long start;
    final long end;

    /** The start and the end of each run in turn; empty if there are flags. */
    private final long[] bounds;

    private final @Nullable ByteFlags flags;

    enum Kind {
        READ,
        WRITE,
        ATOMIC;

        boolean conflictsWith(Kind other) {
            return this != other || this == WRITE;
        }

        String verb() {
            return this == READ ? "reads" : this == WRITE ? "writes" : "atomically updates";
        }
    }

    /** Takes a range of addresses. */
    interface RunAction {
        void accept(long address, long length);
    }

    private MemoryUse(Kind kind, long start, long end, long[] bounds, @Nullable ByteFlags flags) {
        this.kind = kind;
        this.start = start;
        this.end = end;
        this.bounds = bounds;
        this.flags = flags;
    }

    static MemoryUse of(Kind kind, Box box) {
        long[] bounds = box.runs().stream()
                .flatMapToLong(run -> LongStream.of(run.address(), run.address() + run.byteSize()))
                .toArray();
        return new MemoryUse(kind, bounds[0], bounds[bounds.length - 1], bounds, null);
    }

    /** The ways in which a launch used an allocation. */
    static List<MemoryUse> of(Touched touched) {
        MemorySegment span = touched.allocation();
        return Stream.of(
                        of(Kind.WRITE, span, touched.written()),
                        of(Kind.ATOMIC, span, touched.atomic()),
                        of(Kind.READ, span, touched.read()))
                .flatMap(Optional::stream)
                .toList();
    }

    /** The bytes of a span whose flags are raised, if any are. */
    static Optional<MemoryUse> of(Kind kind, MemorySegment span, ByteFlags flags) {
        long start = flags.firstRaised(span.address(), span.byteSize());
        if (start < 0) {
            return Optional.empty();
        }
        long limit = span.address() + span.byteSize();
        long end = start;
        LongStream.Builder bounds = LongStream.builder();
        long spare = (limit - start) / BYTES_PER_RUN + 1;
        for (long at = start; at >= 0; at = flags.firstRaised(end, limit - end)) {
            if (spare-- == 0) {
                return Optional.of(new MemoryUse(kind, start, limit, new long[0], flags));
            }
            end = flags.firstLowered(at, limit - at);
            bounds.add(at).add(end);
        }
        return Optional.of(new MemoryUse(kind, start, end, bounds.build().toArray(), null));
    }

    /** The first address that both used in ways that need an order, or -1. */
    long firstConflict(MemoryUse other) {
        return kind.conflictsWith(other.kind) ? firstShared(other, 0) : -1;
    }

    /** The first address of this one's that, moved by a shift, is the other's too; -1 if there is none. */
    long firstShared(MemoryUse other, long shift) {
        long from = Math.max(start, other.start - shift);
        long to = Math.min(end, other.end - shift);
        if (flags != null && other.flags != null && shift == 0) {
            return flags.firstShared(other.flags, from, to - from);
        }
        while (from < to) {
            long mine = next(from);
            from = mine < to ? other.next(mine + shift) - shift : to;
            if (from == mine && from < to) {
                return mine;
            }
        }
        return -1;
    }

    /** The first address from one on that was used, or else the end. */
    private long next(long address) {
        if (flags != null) {
            long raised = flags.firstRaised(address, end - address);
            return raised < 0 ? end : raised;
        }
        int place = Arrays.binarySearch(bounds, address);
        int above = place < 0 ? -place - 1 : place + 1;
        return above % 2 == 1 ? address : above < bounds.length ? bounds[above] : end;
    }

    void forEachRun(RunAction action) {
        for (int i = 0; i < bounds.length; i += 2) {
            action.accept(bounds[i], bounds[i + 1] - bounds[i]);
        }
        for (long at = start; flags != null && at < end; ) {
            long after = flags.firstLowered(at, end - at);
            action.accept(at, after - at);
            at = next(after);
        }
    }

    boolean overlaps(MemorySegment bytes) {
        return bytes.isNative() && start < bytes.address() + bytes.byteSize() && bytes.address() < end;
    }

    /** The most steps that comparing this with another takes. */
    long stepsWith(MemoryUse other) {
        return start < other.end && other.start < end ? Math.min(weight(), other.weight()) / Long.BYTES : 1;
    }

    /** About how many bytes of the heap this takes. */
    long weight() {
        return flags == null ? (long) bounds.length * Long.BYTES : (end - start) / Byte.SIZE;
    }
}
