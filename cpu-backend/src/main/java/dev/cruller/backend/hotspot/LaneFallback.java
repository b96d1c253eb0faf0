package dev.cruller.backend.hotspot;

import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link VectorIntrinsic} does until C2 has compiled its caller, for one operator and one species of result.
 * Each method has the name of its intrinsic, and the parameters of the JDK's interface for it.
 */
public abstract class LaneFallback {
    private final Lanes example;
    private final LaneOp op;
    private final Object zeros;
    private final int length;

    protected LaneFallback(Lanes example, LaneOp op) {
        this.example = example;
        this.op = op;
        zeros = example.elements();
        length = Array.getLength(zeros);
    }

    /** The class whose field {@code TYPE} is the class of a lane. */
    public static ClassDesc boxOf(TypeKind lane) {
        return ClassDesc.of("java.lang." + (lane == TypeKind.INT ? "Integer" : Species.name(lane)));
    }

    private static Object of(Object lanes) {
        return ((Lanes) lanes).elements();
    }

    private Object fresh() {
        return LaneArrays.like(zeros, length);
    }

    public final Object fromBitsCoerced(long bits, Object species) {
        Object result = fresh();
        for (int i = 0; i < length; i++) {
            LaneArrays.set(result, i, bits);
        }
        return example.with(result);
    }

    public final long extract(Object vector, int lane) {
        return LaneArrays.get(of(vector), lane);
    }

    public final Object unaryOp(Object a, Object mask) {
        return binaryOp(a, a, mask);
    }

    public final Object binaryOp(Object a, Object b, Object mask) {
        return example.with(LaneArithmetic.apply(op, of(a), of(b)));
    }

    public final Object ternaryOp(Object a, Object b, Object c, Object mask) {
        return example.with(LaneArithmetic.fma(of(a), of(b), of(c)));
    }

    public final Object broadcastInt(Object a, int count, Object mask) {
        return binaryOp(a, fromBitsCoerced(count, a), mask);
    }

    public final Object compare(int condition, Object a, Object b, Object mask) {
        return example.with(LaneArithmetic.compare(op, of(a), of(b), length));
    }

    /** The JDK's interface for a shuffle of one vector has the same method. */
    public final Object blend(Object a, Object b, Object mask) {
        if (op != LaneOp.BLEND) {
            return selectFromTwoVectorOp(a, b, b);
        }
        Object ifFalse = of(a);
        Object ifTrue = of(b);
        boolean[] holds = (boolean[]) of(mask);
        Object result = fresh();
        for (int i = 0; i < length; i++) {
            LaneArrays.set(result, i, LaneArrays.get(holds[i] ? ifTrue : ifFalse, i));
        }
        return example.with(result);
    }

    public final Object selectFromTwoVectorOp(Object numbers, Object first, Object second) {
        int[] wanted = (int[]) of(numbers);
        int[] low = (int[]) of(first);
        int[] high = (int[]) of(second);
        int[] result = new int[length];
        for (int i = 0; i < length; i++) {
            result[i] = ((wanted[i] & length) == 0 ? low : high)[wanted[i] & (length - 1)];
        }
        return example.with(result);
    }

    public final Object test(Object mask, Object all) {
        long bits = maskReductionCoerced(mask);
        return op == LaneOp.ANY_TRUE ? bits != 0 : Long.bitCount(bits) == length;
    }

    public final long maskReductionCoerced(Object mask) {
        boolean[] holds = (boolean[]) of(mask);
        long bits = 0;
        for (int i = 0; i < length; i++) {
            bits |= (holds[i] ? 1L : 0) << i;
        }
        return bits;
    }

    /** Converts as many of the first lanes as fit. The lanes past those are zero. */
    public final Object convert(Object vector, Object species) {
        Object source = of(vector);
        if (source instanceof boolean[]) {
            return example.with(source);
        }
        Object result = fresh();
        if (op == LaneOp.REINTERPRET) {
            long bytes = Math.min(LaneArrays.bytes(source), LaneArrays.bytes(result));
            RawMemory.INSTANCE.copyMemory(source, LaneArrays.base(source), result, LaneArrays.base(result), bytes);
        } else {
            LaneArrays.convert(source, result, op == LaneOp.ZERO_EXTEND);
        }
        return example.with(result);
    }

    /** Takes an array and an index in it, or null and an address. So do the stores. */
    public final Object load(@Nullable Object array, long position, Object species) {
        Object result = fresh();
        if (array == null) {
            RawMemory.INSTANCE.copyMemory(null, position, result, LaneArrays.base(result), LaneArrays.bytes(result));
        } else {
            System.arraycopy(array, (int) position, result, 0, length);
        }
        return example.with(result);
    }

    public final void store(@Nullable Object array, long position, Object vector) {
        Object source = of(vector);
        if (array == null) {
            RawMemory.INSTANCE.copyMemory(source, LaneArrays.base(source), null, position, LaneArrays.bytes(source));
        } else {
            System.arraycopy(source, 0, array, (int) position, length);
        }
    }

    /** Only for an address. */
    public final void storeMasked(Object array, long address, Object vector, Object mask) {
        Object source = of(vector);
        boolean[] holds = (boolean[]) of(mask);
        long size = LaneArrays.bytes(source) / length;
        for (int start = 0, end = 0; end <= length; end++) {
            if (end == length || !holds[end]) {
                RawMemory.INSTANCE.copyMemory(
                        source,
                        LaneArrays.base(source) + start * size,
                        null,
                        address + start * size,
                        (end - start) * size);
                start = end + 1;
            }
        }
    }

    public final Object loadWithMap(Object array, int offset, int[] indices, int first, Object species, Object mask) {
        Object result = fresh();
        for (int i = 0; i < length; i++) {
            LaneArrays.set(result, i, LaneArrays.get(array, offset + indices[first + i]));
        }
        return example.with(result);
    }

    public final void storeWithMap(
            Object array, int offset, Object vector, int[] indices, int first, @Nullable Object mask) {
        Object source = of(vector);
        for (int i = 0; i < length; i++) {
            if (mask == null || ((boolean[]) of(mask))[i]) {
                LaneArrays.set(array, offset + indices[first + i], LaneArrays.get(source, i));
            }
        }
    }
}
