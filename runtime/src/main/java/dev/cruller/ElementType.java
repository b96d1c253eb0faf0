package dev.cruller;

import dev.cruller.ir.DataLayout;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a buffer holds, and the Java array that carries it.
 *
 * <p>An integer type serves the signed and the unsigned type of its width, as bits. Each type also serves vectors and
 * structs that are made only of it: a {@code float4} is four {@link #FLOAT}s, and so is a {@code float3}. For other
 * structs see {@link Parameter#elementType}.
 *
 * @param <A> the array type, such as {@code float[]}
 */
public abstract sealed class ElementType<A> {
    /** {@code char} and {@code uchar}. */
    public static final ElementType<byte[]> BYTE = new Primitive<>("byte", byte[].class, DataLayout.Scalar.CHAR);

    /** {@code short} and {@code ushort}, and {@code half} as {@link Float#floatToFloat16} gives it. */
    public static final ElementType<short[]> SHORT = new Primitive<>("short", short[].class, DataLayout.Scalar.SHORT);

    /** {@code int} and {@code uint}. */
    public static final ElementType<int[]> INT = new Primitive<>("int", int[].class, DataLayout.Scalar.INT);

    /** {@code long} and {@code ulong}. */
    public static final ElementType<long[]> LONG = new Primitive<>("long", long[].class, DataLayout.Scalar.LONG);

    /** {@code float}. */
    public static final ElementType<float[]> FLOAT = new Primitive<>("float", float[].class, DataLayout.Scalar.FLOAT);

    /** {@code double}. */
    public static final ElementType<double[]> DOUBLE =
            new Primitive<>("double", double[].class, DataLayout.Scalar.DOUBLE);

    /** Bytes with no type, which any pointer takes. */
    public static final ElementType<byte[]> RAW = new Primitive<>("raw", byte[].class, null);

    static final List<ElementType<?>> PRIMITIVES = List.of(FLOAT, INT, DOUBLE, LONG, BYTE, SHORT);

    /** What the JVM can be relied on to allocate. */
    private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

    private final String name;
    private final Class<A> arrayType;
    private final long byteSize;

    private ElementType(String name, Class<A> arrayType, long byteSize) {
        this.name = name;
        this.arrayType = arrayType;
        this.byteSize = byteSize;
    }

    @SuppressWarnings("unchecked") // The array class of R is R[].
    static <R extends Record> ElementType<R[]> ofRecord(Class<R> type, DataLayout layout) {
        return new Records<>((Class<R[]>) type.arrayType(), layout, Codec.of(type, layout, "each element"));
    }

    /** The size of one element, padding included. */
    public final long byteSize() {
        return byteSize;
    }

    @Override
    public final String toString() {
        return name;
    }

    final Class<A> arrayType() {
        return arrayType;
    }

    final A newArray(long length) {
        if (length > MAX_ARRAY_LENGTH) {
            throw Calls.invalidValue(length + " elements do not fit in a Java array; read a slice, or map the memory");
        }
        return arrayType.cast(Array.newInstance(arrayType.componentType(), (int) length));
    }

    /** How many elements take this many bytes. */
    final long lengthOf(long bytes) {
        if (bytes % byteSize != 0) {
            throw Calls.invalidValue(
                    bytes + " bytes are not a whole number of " + name + " elements of " + byteSize + " bytes");
        }
        return bytes / byteSize;
    }

    /** Whether {@link #encode} gives the array's own memory and not a copy. */
    final boolean isPrimitive() {
        return arrayType.componentType().isPrimitive();
    }

    /** Whether a pointer to this layout may be given such elements. */
    abstract boolean suits(DataLayout layout);

    abstract MemorySegment encode(A array);

    abstract void decode(MemorySegment bytes, A into);

    /** The bytes of one element. */
    abstract MemorySegment encodeElement(Object value);

    private static final class Primitive<A> extends ElementType<A> {
        private final DataLayout.@Nullable Scalar scalar;

        Primitive(String name, Class<A> arrayType, DataLayout.@Nullable Scalar scalar) {
            super(name, arrayType, scalar == null ? 1 : scalar.size());
            this.scalar = scalar;
        }

        @Override
        boolean suits(DataLayout layout) {
            if (scalar == null) {
                return true;
            }
            if (layout instanceof DataLayout.Scalar wanted) {
                return wanted.size() == byteSize()
                        && ScalarCodec.suits(arrayType().componentType(), wanted);
            }
            if (layout instanceof DataLayout.Struct struct) {
                return struct.fields().stream().allMatch(field -> suits(field.layout()));
            }
            return suits(
                    layout instanceof DataLayout.Vector vector
                            ? vector.component()
                            : ((DataLayout.Array) layout).element());
        }

        @Override
        MemorySegment encode(A array) {
            if (array instanceof float[] floats) {
                return MemorySegment.ofArray(floats);
            } else if (array instanceof int[] ints) {
                return MemorySegment.ofArray(ints);
            } else if (array instanceof double[] doubles) {
                return MemorySegment.ofArray(doubles);
            } else if (array instanceof long[] longs) {
                return MemorySegment.ofArray(longs);
            } else if (array instanceof short[] shorts) {
                return MemorySegment.ofArray(shorts);
            }
            return MemorySegment.ofArray((byte[]) array);
        }

        @Override
        void decode(MemorySegment bytes, A into) {
            encode(into).copyFrom(bytes);
        }

        @Override
        MemorySegment encodeElement(Object value) {
            boolean positive = value instanceof Number number && number.doubleValue() > 0;
            DataLayout.Scalar signed = scalar == null ? DataLayout.Scalar.CHAR : scalar;
            return Values.encode(value, positive ? unsigned(signed) : signed);
        }

        private static DataLayout.Scalar unsigned(DataLayout.Scalar scalar) {
            return switch (scalar) {
                case CHAR -> DataLayout.Scalar.UCHAR;
                case SHORT -> DataLayout.Scalar.USHORT;
                case INT -> DataLayout.Scalar.UINT;
                case LONG -> DataLayout.Scalar.ULONG;
                default -> scalar;
            };
        }
    }

    private static final class Records<R> extends ElementType<R[]> {
        private final DataLayout layout;
        private final Codec codec;

        Records(Class<R[]> arrayType, DataLayout layout, Codec codec) {
            super(arrayType.componentType().getSimpleName(), arrayType, Math.max(1, layout.size()));
            this.layout = layout;
            this.codec = codec;
        }

        @Override
        boolean suits(DataLayout wanted) {
            return layout.equals(wanted)
                    || (layout instanceof DataLayout.Struct ours
                            && wanted instanceof DataLayout.Struct theirs
                            && ours.size() == theirs.size()
                            && ours.fields().equals(theirs.fields()));
        }

        @Override
        MemorySegment encode(R[] array) {
            long size = array.length * byteSize();
            MemorySegment bytes = MemorySegment.ofArray(LONG.newArray(Math.ceilDiv(size, Long.BYTES)))
                    .asSlice(0, size);
            for (int i = 0; i < array.length; i++) {
                // An array that is only there to receive results is still full of nulls.
                if (array[i] != null) {
                    codec.write(bytes, i * byteSize(), array[i]);
                }
            }
            return bytes;
        }

        @Override
        void decode(MemorySegment bytes, R[] into) {
            for (int i = 0; i < into.length; i++) {
                Array.set(into, i, codec.read(bytes, i * byteSize()));
            }
        }

        @Override
        MemorySegment encodeElement(Object value) {
            return Values.encode(value, layout);
        }
    }
}
