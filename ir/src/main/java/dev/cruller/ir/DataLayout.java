package dev.cruller.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A type of the source, and how it lies in memory. */
public sealed interface DataLayout {
    long size();

    /** What the type asks of an address, in bytes. */
    default int alignment() {
        return this instanceof Array array ? array.element().alignment() : (int) size();
    }

    /** Whether a byte may have no value although the whole has one: it lies in no member, or not in all of a union's. */
    default boolean isPadding(long offset) {
        return switch (this) {
            case Scalar _, Pointer _ -> false;
            case Vector vector -> offset >= vector.component().size() * vector.width();
            case Array array ->
                array.element().size() > 0
                        && array.element().isPadding(offset % array.element().size());
            case Struct struct -> struct.hasPaddingAt(offset);
        };
    }

    /** The scalar types. An enum is its underlying integer, {@code bool} a UCHAR, and an ADDRESS a pointer to anything. */
    enum Scalar implements DataLayout {
        CHAR(Element.I8),
        UCHAR(Element.U8),
        SHORT(Element.I16),
        USHORT(Element.U16),
        INT(Element.I32),
        UINT(Element.I32),
        LONG(Element.I64),
        ULONG(Element.I64),
        HALF(Element.U16),
        FLOAT(Element.F32),
        DOUBLE(Element.F64),
        ADDRESS(Element.POINTER);

        private final Element element;

        Scalar(Element element) {
            this.element = element;
        }

        public Element element() {
            return element;
        }

        @Override
        public long size() {
            return element.size();
        }
    }

    /** A pointer with its target, in the type of a variable. These compare by identity, as structs may form a cycle. */
    final class Pointer implements DataLayout {
        private final Space space;
        private @Nullable DataLayout target;

        public Pointer(Space space) {
            this.space = space;
        }

        public Space space() {
            return space;
        }

        /** Null for {@code void} and incomplete types. */
        public @Nullable DataLayout target() {
            return target;
        }

        public void setTarget(DataLayout target) {
            this.target = target;
        }

        @Override
        public long size() {
            return Element.POINTER.size();
        }
    }

    /** Three components take the room of four. */
    record Vector(Scalar component, int width) implements DataLayout {
        @Override
        public long size() {
            return component.size() * (width == 3 ? 4 : width);
        }
    }

    /** An array inside a struct, or one that a pointer points to. */
    record Array(DataLayout element, long length) implements DataLayout {
        @Override
        public long size() {
            return element.size() * length;
        }
    }

    /** A struct or a union. */
    record Struct(String name, List<Field> fields, long size, int alignment) implements DataLayout {
        private boolean hasPaddingAt(long offset) {
            long start = -1;
            for (Field field : fields) {
                if (field.offset() <= offset
                        && offset < field.offset() + field.layout().size()) {
                    start = field.offset();
                }
            }
            for (Field field : fields) {
                long size = field.layout().size();
                if (field.offset() == start
                        && size > 0
                        && (offset - start >= size || field.layout().isPadding(offset - start))) {
                    return true;
                }
            }
            return start < 0;
        }
    }

    /** A member of a struct. */
    record Field(String name, long offset, DataLayout layout) {}
}
