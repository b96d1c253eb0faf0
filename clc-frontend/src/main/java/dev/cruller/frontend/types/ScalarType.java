package dev.cruller.frontend.types;

import dev.cruller.ir.Element;

/** The arithmetic types, in order of rank. {@code size_t} is {@code ulong}. */
public enum ScalarType implements NumericType {
    BOOL("bool", Element.U8),
    CHAR("char", Element.I8),
    UCHAR("uchar", Element.U8),
    SHORT("short", Element.I16),
    USHORT("ushort", Element.U16),
    INT("int", Element.I32),
    UINT("uint", Element.I32),
    LONG("long", Element.I64),
    ULONG("ulong", Element.I64),
    /** A value of this type is its bits, zero-extended in an i32. */
    HALF("half", Element.U16),
    FLOAT("float", Element.F32),
    DOUBLE("double", Element.F64);

    private final String spelling;
    private final Element element;

    ScalarType(String spelling, Element element) {
        this.spelling = spelling;
        this.element = element;
    }

    public Element element() {
        return element;
    }

    @Override
    public long size() {
        return element.size();
    }

    public int bits() {
        return 8 * element.size();
    }

    @Override
    public ScalarType component() {
        return this;
    }

    @Override
    public int width() {
        return 1;
    }

    @Override
    public boolean isInteger() {
        return compareTo(ULONG) <= 0;
    }

    @Override
    public boolean isFloating() {
        return !isInteger();
    }

    /** Whether this is a signed integer. */
    public boolean isSigned() {
        return this == CHAR || this == SHORT || this == INT || this == LONG;
    }

    /** The signed integer of the same size. */
    public ScalarType signed() {
        return switch (element.size()) {
            case 1 -> CHAR;
            case 2 -> SHORT;
            case 4 -> INT;
            default -> LONG;
        };
    }

    /** The unsigned integer of the same size. */
    public ScalarType unsigned() {
        return switch (element.size()) {
            case 1 -> UCHAR;
            case 2 -> USHORT;
            case 4 -> UINT;
            default -> ULONG;
        };
    }

    /** The type after C's integer promotions. */
    public ScalarType promoted() {
        return compareTo(INT) < 0 ? INT : this;
    }

    /** This type for a width of 1, and otherwise the vector of it. */
    public NumericType withWidth(int width) {
        return width == 1 ? this : VectorType.of(this, width);
    }

    /** Cuts an integer to this type, and extends it again by this type's sign. */
    public long wrap(long value) {
        if (this == BOOL) {
            return value != 0 ? 1 : 0;
        }
        int spare = Long.SIZE - bits();
        return isSigned() ? value << spare >> spare : value << spare >>> spare;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
