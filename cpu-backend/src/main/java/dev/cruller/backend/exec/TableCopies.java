package dev.cruller.backend.exec;

import dev.cruller.backend.lower.ObjectUses;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.ref.SoftReference;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** The copies in {@link Cells} of the tables that one launch gathers from. All its threads share them. */
final class TableCopies {
    /** Copying this much for a work-item takes less time than one gather saves it. */
    private static final long BYTES_PER_ITEM = 4;

    private static final long BYTES_PER_ITEM_WITH_LOOP = 32;
    private static final long ALWAYS_COPIED = 16 << 10;
    private static final long NEVER_COPIED = Math.clamp(Runtime.getRuntime().maxMemory() / 32, ALWAYS_COPIED, 64 << 20);

    /** The arrays of the launch that ended last. A large new array costs more than filling it does. */
    private static final AtomicReference<SoftReference<List<Object>>> UNUSED =
            new AtomicReference<>(new SoftReference<>(List.of()));

    private final Map<Integer, Object> copies = new HashMap<>();

    /** Copies the tables that are small beside the launch. Times play no part, or code would be deoptimised as they change. */
    TableCopies(Frame frame) {
        List<Object> unused = new ArrayList<>(Objects.requireNonNullElse(
                UNUSED.getAndSet(new SoftReference<>(List.of())).get(), List.of()));
        long items = Math.min(frame.invocation.launch.range().global().product(), NEVER_COPIED);
        long each = frame.executable.kernel().loopSize() > 0 ? BYTES_PER_ITEM_WITH_LOOP : BYTES_PER_ITEM;
        long affordable = Math.clamp(items * each, ALWAYS_COPIED, NEVER_COPIED);
        for (int object = 0; object < frame.segments.length; object++) {
            int size = frame.executable.cells().getInt(object);
            long count = size == 0 ? 0 : frame.segments[object].byteSize() / size;
            if (count > 0 && count * Math.max(size, Integer.BYTES) <= affordable && staysTheSame(frame, object)) {
                Object array = take(unused, size, (int) count);
                fill(array, frame.segments[object], size, (int) count);
                copies.put(object, array);
            }
        }
    }

    void lendTo(Frame frame) {
        copies.forEach((object, array) -> {
            frame.cells.arrays[object] = array;
            frame.cells.counts[object] = (int) (frame.segments[object].byteSize()
                    / frame.executable.cells().getInt(object));
        });
    }

    void release() {
        UNUSED.set(new SoftReference<>(List.copyOf(copies.values())));
    }

    private static boolean staysTheSame(Frame frame, int table) {
        ObjectUses uses = frame.executable.kernel().uses();
        for (int object = 0; object < frame.segments.length; object++) {
            if (uses.isWritten(object)
                    && frame.segments[object]
                            .asOverlappingSlice(frame.segments[table])
                            .isPresent()) {
                return false;
            }
        }
        return uses.isTable(table);
    }

    private static Object take(List<Object> unused, int size, int count) {
        for (int i = 0; i < unused.size(); i++) {
            if (unused.get(i) instanceof long[] == (size == Long.BYTES) && Array.getLength(unused.get(i)) >= count) {
                return unused.remove(i);
            }
        }
        return Cells.allocate(size, count);
    }

    private static void fill(Object array, MemorySegment table, int size, int count) {
        if (size >= Integer.BYTES) {
            ValueLayout layout = size == Long.BYTES ? ValueLayout.JAVA_LONG_UNALIGNED : ValueLayout.JAVA_INT_UNALIGNED;
            MemorySegment.copy(table, layout, 0, array, 0, count);
            return;
        }
        int[] cells = (int[]) array;
        for (int i = 0; i < count; i++) {
            cells[i] = size == 1
                    ? table.get(ValueLayout.JAVA_BYTE, i)
                    : table.getAtIndex(ValueLayout.JAVA_SHORT_UNALIGNED, i);
        }
    }
}
