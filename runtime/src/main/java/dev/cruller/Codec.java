package dev.cruller;

import dev.cruller.ir.DataLayout;
import dev.cruller.runtime.Cl;
import java.lang.foreign.MemorySegment;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Moves values of one Java type to and from the memory layout of one OpenCL C type. */
sealed interface Codec permits ScalarCodec, ArrayCodec, RecordCodec {
    void write(MemorySegment memory, long offset, @Nullable Object value);

    Object read(MemorySegment memory, long offset);

    /** Refuses a Java type that cannot stand for the layout. The path names the value in messages. */
    static Codec of(Class<?> type, DataLayout layout, String path) {
        if (layout instanceof DataLayout.Scalar scalar && ScalarCodec.suits(type, scalar)) {
            return new ScalarCodec(type, scalar);
        }
        if (layout instanceof DataLayout.Vector(DataLayout.Scalar component, int width) && type.isArray()) {
            return new ArrayCodec(type, component, width, path);
        }
        if (layout instanceof DataLayout.Array(DataLayout element, long length) && type.isArray()) {
            return new ArrayCodec(type, element, Math.toIntExact(length), path);
        }
        if (layout instanceof DataLayout.Vector vector && type.isRecord()) {
            return RecordCodec.ofVector(type, vector);
        }
        if (layout instanceof DataLayout.Struct struct && type.isRecord()) {
            return RecordCodec.ofStruct(type, struct);
        }
        throw mismatch(path + " is " + Values.withArticle(type) + ", which cannot stand for " + spell(layout));
    }

    static OpenClException mismatch(String rule) {
        return new OpenClException(Cl.CL_INVALID_ARG_VALUE, rule);
    }

    static boolean isReal(DataLayout.Scalar scalar) {
        return scalar == DataLayout.Scalar.HALF
                || scalar == DataLayout.Scalar.FLOAT
                || scalar == DataLayout.Scalar.DOUBLE;
    }

    /** The type as OpenCL C writes it. */
    static String spell(DataLayout layout) {
        return switch (layout) {
            case DataLayout.Scalar scalar ->
                scalar == DataLayout.Scalar.ADDRESS ? "ulong" : scalar.name().toLowerCase(Locale.ROOT);
            case DataLayout.Pointer _ -> spell(DataLayout.Scalar.ADDRESS);
            case DataLayout.Vector vector -> spell(vector.component()) + vector.width();
            case DataLayout.Array array -> spell(array.element()) + "[" + array.length() + "]";
            case DataLayout.Struct struct -> struct.name().isEmpty() ? "the struct" : struct.name();
        };
    }
}
