package dev.cruller.ir;

import org.jspecify.annotations.Nullable;

/**
 * A part of an object, and how far into it some bytes start.
 *
 * @param path as the source would name it, such as {@code bodies[3].mass}
 */
public record DataPart(String path, DataLayout layout, long offset) {
    /** The element of an array that an offset lies in, even outside the array; null if elements have no size. */
    public static @Nullable DataPart element(String array, DataLayout element, long offset) {
        long size = element.size();
        return size == 0
                ? null
                : new DataPart(array + "[" + Math.floorDiv(offset, size) + "]", element, Math.floorMod(offset, size));
    }

    /** Whether so many bytes are all of it. */
    public boolean isCoveredBy(long size) {
        return offset == 0
                && (size == layout.size()
                        || (layout instanceof DataLayout.Vector vector
                                && size == vector.component().size() * vector.width()));
    }

    /** The element or component in which the bytes start, or the member that holds so many of them; null if there is none. */
    public @Nullable DataPart inner(long size) {
        return switch (layout) {
            case DataLayout.Array array -> element(path, array.element(), offset);
            case DataLayout.Vector(DataLayout.Scalar component, int width) -> {
                int index = (int) (offset / component.size());
                yield index < width
                        ? new DataPart(path + selector(width, index), component, offset % component.size())
                        : null;
            }
            case DataLayout.Struct struct -> {
                for (DataLayout.Field field : struct.fields()) {
                    if (field.offset() <= offset
                            && offset + size <= field.offset() + field.layout().size()) {
                        yield new DataPart(path + "." + field.name(), field.layout(), offset - field.offset());
                    }
                }
                yield null;
            }
            case DataLayout.Scalar _, DataLayout.Pointer _ -> null;
        };
    }

    /** What selects a component of a vector. */
    public static String selector(int width, int index) {
        return width <= 4 ? "." + "xyzw".charAt(index) : ".s" + Integer.toHexString(index);
    }
}
