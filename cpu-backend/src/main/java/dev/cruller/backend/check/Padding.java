package dev.cruller.backend.check;

import dev.cruller.ir.DataLayout;
import java.util.BitSet;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Which bytes of an array of some type are {@link DataLayout#isPadding padding}, worked out once if the type is small. */
final class Padding {
    private static final int LARGEST_LISTED = 4096;

    private final @Nullable DataLayout element;
    private final long size;
    private final BitSet listed = new BitSet();

    Padding(@Nullable DataLayout layout) {
        DataLayout inner = layout;
        while (inner instanceof DataLayout.Array array) {
            inner = array.element();
        }
        size = layout == null || inner == null || layout.size() == 0 ? 0 : inner.size();
        for (int offset = 0; inner != null && size <= LARGEST_LISTED && offset < size; offset++) {
            listed.set(offset, inner.isPadding(offset));
        }
        element = size > LARGEST_LISTED ? inner : null;
    }

    boolean isAt(long offset) {
        return element != null
                ? element.isPadding(Math.floorMod(offset, size))
                : !listed.isEmpty() && listed.get((int) Math.floorMod(offset, size));
    }

    /** Gives the offsets of padding below an end, or none if the type is large. */
    void forEachListed(int end, IntConsumer action) {
        for (int first = listed.nextSetBit(0); first >= 0; first = listed.nextSetBit(first + 1)) {
            for (long offset = first; offset < end; offset += size) {
                action.accept((int) offset);
            }
        }
    }
}
