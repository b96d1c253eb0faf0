package dev.cruller.frontend.types;

/** The C11-style atomic types. As in Clang, {@code atomic_flag} is {@code atomic_int}. */
public enum AtomicType implements CType {
    INT(ScalarType.INT),
    UINT(ScalarType.UINT),
    LONG(ScalarType.LONG),
    ULONG(ScalarType.ULONG),
    FLOAT(ScalarType.FLOAT),
    DOUBLE(ScalarType.DOUBLE);

    private final ScalarType value;

    AtomicType(ScalarType value) {
        this.value = value;
    }

    /** The type that it holds, and whose layout it has. */
    public ScalarType value() {
        return value;
    }

    @Override
    public long size() {
        return value.size();
    }

    @Override
    public String toString() {
        return "atomic_" + value;
    }
}
