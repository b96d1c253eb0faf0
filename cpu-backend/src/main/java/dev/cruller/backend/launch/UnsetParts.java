package dev.cruller.backend.launch;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * Why bytes of one allocation have no value although a kernel wrote them: they were the unset parts of a struct or a
 * vector. An entry counts only while its byte is not set. Safe for several threads.
 */
public final class UnsetParts {
    private static final int PAGE = 1024;

    /** The origin of one byte, and which of its bits are unset. */
    public record Part(ValueOrigin origin, int bits) {}

    private final ConcurrentSkipListMap<Long, @Nullable Part[]> pages = new ConcurrentSkipListMap<>();

    public @Nullable Part at(long address) {
        @Nullable Part[] page = pages.get(address & -PAGE);
        return page == null ? null : page[(int) (address & (PAGE - 1))];
    }

    public void put(long address, Part part) {
        pages.computeIfAbsent(address & -PAGE, _ -> new Part[PAGE])[(int) (address & (PAGE - 1))] = part;
    }

    /** Takes each entry in a range with its address, and gives the one that is to stay there. */
    interface Visitor {
        @Nullable
        Part visit(long address, Part part);
    }

    void visit(MemorySegment bytes, Visitor visitor) {
        long end = bytes.address() + bytes.byteSize();
        for (long start : pages.subMap(bytes.address() & -PAGE, end).keySet()) {
            @Nullable Part[] page = Objects.requireNonNull(pages.get(start));
            for (long at = Math.max(start, bytes.address()); at < Math.min(start + PAGE, end); at++) {
                if (page[(int) (at - start)] instanceof Part part) {
                    page[(int) (at - start)] = visitor.visit(at, part);
                }
            }
        }
    }
}
