package dev.cruller.ir;

/** A scalar as it lies in memory. A narrow one is extended by its sign when loaded, and cut when stored. */
public enum Element {
    I8(1, Type.I32),
    U8(1, Type.I32),
    I16(2, Type.I32),
    /** Also holds the bits of a half. */
    U16(2, Type.I32),
    I32(4, Type.I32),
    I64(8, Type.I64),
    F32(4, Type.F32),
    F64(8, Type.F64),
    /** Lies in memory as its address. */
    POINTER(8, Type.POINTER);

    private final int size;
    private final Type type;

    Element(int size, Type type) {
        this.size = size;
        this.type = type;
    }

    public int size() {
        return size;
    }

    public Type type() {
        return type;
    }
}
