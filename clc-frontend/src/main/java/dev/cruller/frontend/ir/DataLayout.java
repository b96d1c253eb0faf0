package dev.cruller.frontend.ir;

import java.util.List;

/** How a type that the host shares with a kernel lies in memory. */
public sealed interface DataLayout {
    long size();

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
    record Struct(String name, List<Field> fields, long size, int alignment) implements DataLayout {}

    /** A member of a struct. */
    record Field(String name, long offset, DataLayout layout) {}
}
