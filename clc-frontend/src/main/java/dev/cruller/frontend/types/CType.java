package dev.cruller.frontend.types;

/** An unqualified type. {@code toString} spells it as the source would. */
public sealed interface CType
        permits NumericType,
                VoidType,
                PointerType,
                ArrayType,
                StructType,
                FunctionType,
                BlockType,
                OpaqueType,
                ImageType,
                PipeType,
                AtomicType {
    /** The size in bytes of a complete type. */
    long size();

    default int alignment() {
        return (int) size();
    }

    /** Whether objects of this type can exist. */
    default boolean isComplete() {
        return true;
    }

    /** Whether this is {@code bool} or an integer, and no vector. */
    default boolean isInteger() {
        return false;
    }

    /** Whether this is {@code half}, {@code float} or {@code double}, and no vector. */
    default boolean isFloating() {
        return false;
    }

    /** Whether this is an array, a struct or a union. */
    default boolean isAggregate() {
        return false;
    }
}
