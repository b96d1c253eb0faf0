package dev.cruller.cli.data;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.Stream;

/**
 * An array of elements in memory. Its numbers are indexed as one sequence, element after element.
 *
 * @param shape the elements in each dimension, the slowest first, as in NumPy
 */
public record Tensor(Layout layout, List<Long> shape, MemorySegment bytes) {
    public long scalarCount() {
        return length() * layout.width();
    }

    /** The shape, with a last dimension for the numbers in an element if there are several. */
    public List<Long> scalarShape() {
        return layout.width() == 1
                ? shape
                : Stream.concat(shape.stream(), Stream.of((long) layout.width()))
                        .toList();
    }

    /** The same elements in another shape. */
    public Tensor reshaped(List<Long> newShape) {
        if (Sizes.product(newShape) != length()) {
            throw new InputException("there are " + length() + " elements, which is not " + Sizes.spell(newShape));
        }
        return new Tensor(layout, newShape, bytes);
    }

    long length() {
        return bytes.byteSize() / layout.size();
    }

    NumberType type(long index) {
        return slot(index).type();
    }

    long get(long index) {
        return type(index).load(bytes, offset(index));
    }

    void set(long index, long value) {
        type(index).store(bytes, offset(index), value);
    }

    /** Fills this tensor with the numbers of another that has as many. */
    void convertFrom(Tensor source) {
        long count = scalarCount();
        for (long i = 0; i < count; i++) {
            try {
                set(i, type(i).convert(source.type(i), source.get(i)));
            } catch (InputException e) {
                throw new InputException("at index " + i + ", " + e.getMessage());
            }
        }
    }

    private Layout.Slot slot(long index) {
        return layout.slots().get((int) (index % layout.width()));
    }

    private long offset(long index) {
        return index / layout.width() * layout.size() + slot(index).offset();
    }
}
