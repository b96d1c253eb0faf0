package dev.cruller.backend.exec;

import it.unimi.dsi.fastutil.ints.IntList;

/**
 * The objects that a frame keeps in Java arrays, since the Vector API gathers only from those. Each element takes one
 * cell: a long if it has eight bytes, and otherwise an int, of which a narrow one owns only the low bits. A private or
 * local object lives there. Of a table, there may be a copy.
 */
public final class Cells {
    private static final int[] NO_INTS = {};
    private static final long[] NO_LONGS = {};
    private static final int MOST_COMPONENTS = 16;

    /** For each object that has cells, an array of at least {@link #counts} of them. */
    public final Object[] arrays;

    public final int[] counts;

    private final int spare;

    Cells(Frame frame) {
        IntList sizes = frame.executable.cells();
        arrays = new Object[sizes.size()];
        counts = new int[sizes.size()];
        spare = MOST_COMPONENTS * frame.executable.lanes();
        for (int object = 0; object < arrays.length; object++) {
            int size = sizes.getInt(object);
            if (size != 0 && !frame.executable.kernel().uses().isTable(object)) {
                counts[object] = Math.toIntExact(frame.segments[object].byteSize() / size);
                arrays[object] = allocate(size, counts[object] + 2 * spare);
            } else {
                arrays[object] = size == Long.BYTES ? NO_LONGS : NO_INTS;
            }
        }
    }

    static Object allocate(int elementSize, int count) {
        return elementSize == Long.BYTES ? new long[count] : new int[count];
    }

    /** The first of the cells that stand in for those outside an object. The ones for reading stay zero. */
    int spare(int object, boolean writes) {
        return counts[object] + (writes ? spare : 0);
    }
}
