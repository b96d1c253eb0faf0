package dev.cruller;

import dev.cruller.ir.DataLayout;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** A Java array as a vector, or as an array inside a struct. */
final class ArrayCodec implements Codec {
    private final Class<?> componentType;
    private final Codec element;
    private final long stride;
    private final int length;
    private final String path;

    ArrayCodec(Class<?> type, DataLayout element, int length, String path) {
        this.componentType = type.componentType();
        this.element = Codec.of(componentType, element, "each element of " + path);
        this.stride = element.size();
        this.length = length;
        this.path = path;
    }

    @Override
    public void write(MemorySegment memory, long offset, @Nullable Object value) {
        if (value == null || Array.getLength(value) != length) {
            throw Codec.mismatch(path + " must have " + length + " elements, but "
                    + (value == null ? "is null" : "has " + Array.getLength(value)));
        }
        for (int i = 0; i < length; i++) {
            element.write(memory, offset + i * stride, Array.get(value, i));
        }
    }

    @Override
    public Object read(MemorySegment memory, long offset) {
        Object array = Array.newInstance(componentType, length);
        for (int i = 0; i < length; i++) {
            Array.set(array, i, element.read(memory, offset + i * stride));
        }
        return array;
    }
}
