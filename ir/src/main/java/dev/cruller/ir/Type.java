package dev.cruller.ir;

/** The type of a value. Integers have no sign: operations do. */
public enum Type {
    BOOL,
    I32,
    I64,
    F32,
    F64,
    /** An object and a 64-bit offset into it. The address space belongs to the object. */
    POINTER,
    /** The result of a load or call that gives several values, read with {@link Op#PART}. */
    TUPLE,
    VOID;

    public boolean isInteger() {
        return this == I32 || this == I64;
    }

    public boolean isFloat() {
        return this == F32 || this == F64;
    }

    /** Whether a number of this type takes 64 bits. */
    public boolean isWide() {
        return this == I64 || this == F64;
    }
}
