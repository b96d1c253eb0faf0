package dev.cruller.backend.hotspot;

import java.lang.reflect.Array;

/** Arrays of any primitive type, with their elements as raw bits. The tests are in the order of their likelihood. */
final class LaneArrays {
    private LaneArrays() {}

    static Object like(Object array, int length) {
        if (array instanceof int[]) {
            return new int[length];
        }
        return array instanceof float[]
                ? new float[length]
                : Array.newInstance(array.getClass().getComponentType(), length);
    }

    private static int size(Object array) {
        if (array instanceof int[] || array instanceof float[]) {
            return Integer.BYTES;
        }
        return array instanceof long[] || array instanceof double[] ? Long.BYTES : array instanceof short[] ? 2 : 1;
    }

    static long bytes(Object array) {
        return (long) size(array) * Array.getLength(array);
    }

    static long base(Object array) {
        return size(array) == Long.BYTES ? RawMemory.WIDE_BASE : RawMemory.NARROW_BASE;
    }

    static long get(Object array, int index) {
        if (array instanceof int[] ints) {
            return ints[index];
        } else if (array instanceof float[] floats) {
            return Float.floatToRawIntBits(floats[index]);
        } else if (array instanceof long[] longs) {
            return longs[index];
        } else if (array instanceof double[] doubles) {
            return Double.doubleToRawLongBits(doubles[index]);
        }
        return array instanceof byte[] bytes ? bytes[index] : ((short[]) array)[index];
    }

    static void set(Object array, int index, long bits) {
        if (array instanceof int[] ints) {
            ints[index] = (int) bits;
        } else if (array instanceof float[] floats) {
            floats[index] = Float.intBitsToFloat((int) bits);
        } else if (array instanceof long[] longs) {
            longs[index] = bits;
        } else if (array instanceof double[] doubles) {
            doubles[index] = Double.longBitsToDouble(bits);
        } else if (array instanceof boolean[] truths) {
            truths[index] = bits != 0;
        } else if (array instanceof byte[] bytes) {
            bytes[index] = (byte) bits;
        } else {
            ((short[]) array)[index] = (short) bits;
        }
    }

    /** Converts as Java's casts do, as far as both arrays reach. */
    static void convert(Object source, Object target, boolean unsigned) {
        int count = Math.min(Array.getLength(source), Array.getLength(target));
        long kept = unsigned ? -1L >>> -(Byte.SIZE * size(source)) : -1;
        for (int i = 0; i < count; i++) {
            if (source instanceof float[] floats) {
                setReal(target, i, floats[i]);
            } else if (source instanceof double[] doubles) {
                setReal(target, i, doubles[i]);
            } else if (target instanceof float[] floats) {
                floats[i] = (float) get(source, i);
            } else if (target instanceof double[] doubles) {
                doubles[i] = (double) get(source, i);
            } else {
                set(target, i, get(source, i) & kept);
            }
        }
    }

    private static void setReal(Object array, int index, double value) {
        if (array instanceof float[] floats) {
            floats[index] = (float) value;
        } else if (array instanceof double[] doubles) {
            doubles[index] = value;
        } else {
            set(array, index, array instanceof long[] ? (long) value : (int) value);
        }
    }
}
