package dev.cruller.spirv.type;

import dev.cruller.ir.DataLayout;
import dev.cruller.ir.Element;
import dev.cruller.ir.Type;

/** What one IR value stands for. */
public enum ScalarKind {
    BOOL(Element.U8, "bool"),
    I8(Element.U8, "char"),
    I16(Element.U16, "short"),
    I32(Element.I32, "int"),
    I64(Element.I64, "long"),
    F16(Element.U16, "half"),
    F32(Element.F32, "float"),
    F64(Element.F64, "double"),
    POINTER(Element.POINTER, "pointer");

    private final Element element;
    private final String spelling;

    ScalarKind(Element element, String spelling) {
        this.element = element;
        this.spelling = spelling;
    }

    public Element element() {
        return element;
    }

    public Type type() {
        return this == BOOL ? Type.BOOL : element.type();
    }

    public int size() {
        return element.size();
    }

    public int bits() {
        return Byte.SIZE * size();
    }

    public boolean isInteger() {
        return this == I8 || this == I16 || this == I32 || this == I64;
    }

    public boolean isFloat() {
        return this == F16 || this == F32 || this == F64;
    }

    /** The integer of the same size. */
    public ScalarKind integer() {
        return switch (this) {
            case BOOL, I8 -> I8;
            case I16, F16 -> I16;
            case I32, F32 -> I32;
            case I64, F64, POINTER -> I64;
        };
    }

    /** As OpenCL C spells it. Only an integer has an unsigned form. */
    public String spelling(boolean isSigned) {
        return isInteger() && !isSigned ? "u" + spelling : spelling;
    }

    public DataLayout.Scalar layout(boolean isSigned) {
        return switch (this) {
            case BOOL -> DataLayout.Scalar.UCHAR;
            case I8 -> isSigned ? DataLayout.Scalar.CHAR : DataLayout.Scalar.UCHAR;
            case I16 -> isSigned ? DataLayout.Scalar.SHORT : DataLayout.Scalar.USHORT;
            case I32 -> isSigned ? DataLayout.Scalar.INT : DataLayout.Scalar.UINT;
            case I64 -> isSigned ? DataLayout.Scalar.LONG : DataLayout.Scalar.ULONG;
            case F16 -> DataLayout.Scalar.HALF;
            case F32 -> DataLayout.Scalar.FLOAT;
            case F64 -> DataLayout.Scalar.DOUBLE;
            case POINTER -> DataLayout.Scalar.ADDRESS;
        };
    }
}
