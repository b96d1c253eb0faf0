package dev.cruller.runtime.watch;

import dev.cruller.backend.launch.ByteFlags;
import dev.cruller.backend.launch.Touched;
import dev.cruller.runtime.memory.Box;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Bytes of native memory that a command used in one way.
 *
 * @param flags which bytes of the span; null for all
 */
record Access(Kind kind, MemorySegment span, @Nullable ByteFlags flags) {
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

    static Access of(Kind kind, Box box) {
        if (box.isContiguous()) {
            return new Access(kind, box.bytes().asSlice(0, box.size().product()), null);
        }
        ByteFlags flags = new ByteFlags(box.bytes());
        box.runs().forEach(row -> flags.mark(row.address(), row.byteSize(), true));
        return new Access(kind, box.bytes(), flags);
    }

    /** The ways in which a launch used an allocation. */
    static List<Access> of(Touched touched) {
        MemorySegment span = touched.allocation();
        return Stream.of(
                        new Access(Kind.WRITE, span, touched.written()),
                        new Access(Kind.ATOMIC, span, touched.atomic()),
                        new Access(Kind.READ, span, touched.read()))
                .filter(access -> access.firstIn(span) >= 0)
                .toList();
    }

    /** The first address that both used in ways that need an order, or -1. */
    long firstConflict(Access other) {
        if (!kind.conflictsWith(other.kind) || !overlaps(other.span)) {
            return -1;
        }
        if (other.flags == null) {
            return firstIn(other.span);
        }
        return flags == null ? other.firstIn(span) : flags.firstShared(other.flags);
    }

    boolean overlaps(MemorySegment bytes) {
        return span.asOverlappingSlice(bytes).isPresent();
    }

    /** About how many bytes of the heap this takes. */
    long weight() {
        return flags == null ? 0 : span.byteSize() / Byte.SIZE;
    }

    private long firstIn(MemorySegment bytes) {
        return flags == null
                ? Math.max(span.address(), bytes.address())
                : flags.firstRaised(bytes.address(), bytes.byteSize());
    }
}
