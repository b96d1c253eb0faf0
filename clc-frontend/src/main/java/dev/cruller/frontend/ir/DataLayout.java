package dev.cruller.frontend.ir;

import java.util.List;
import java.util.regex.Pattern;

/** How a type that the host shares with a kernel lies in memory. */
public sealed interface DataLayout {
    long size();

    /** Whether a byte may have no value although the whole has one: it lies in no member, or not in all of a union's. */
    default boolean isPadding(long offset) {
        return switch (this) {
            case Scalar _ -> false;
            case Vector vector -> offset >= vector.component().size() * vector.width();
            case Array array ->
                array.element().size() > 0
                        && array.element().isPadding(offset % array.element().size());
            case Struct struct -> struct.hasPaddingAt(offset);
        };
    }

    /** The scalar types. An enum is its underlying integer, {@code bool} a UCHAR and any pointer an ADDRESS. */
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
        /** Structs that a host shares often spell their padding out. */
        private static final Pattern PADDING_NAME =
                Pattern.compile("_*(pad|padding|reserved|unused)[_0-9]*", Pattern.CASE_INSENSITIVE);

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
                        && (offset - start >= size
                                || field.layout().isPadding(offset - start)
                                || PADDING_NAME.matcher(field.name()).matches())) {
                    return true;
                }
            }
            return start < 0;
        }
    }

    /** A member of a struct. */
    record Field(String name, long offset, DataLayout layout) {}
}
