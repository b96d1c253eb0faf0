package dev.cruller.ir;

/**
 * A number, a truth value or the null pointer.
 *
 * @param bits the raw bits: 32-bit types are sign-extended, and a truth value is 0 or 1
 */
public record Constant(Type type, long bits) implements Value {
    public static final Constant TRUE = new Constant(Type.BOOL, 1);
    public static final Constant FALSE = new Constant(Type.BOOL, 0);
    public static final Constant NULL = new Constant(Type.POINTER, 0);

    public Constant {
        if (type == Type.I32 || type == Type.F32) {
            bits = bits << Integer.SIZE >> Integer.SIZE;
        } else if (type == Type.BOOL) {
            bits &= 1;
        }
    }

    public static Constant bool(boolean value) {
        return value ? TRUE : FALSE;
    }

    public static Constant i32(int value) {
        return new Constant(Type.I32, value);
    }

    public static Constant i64(long value) {
        return new Constant(Type.I64, value);
    }

    public static Constant f32(float value) {
        return new Constant(Type.F32, Float.floatToRawIntBits(value));
    }

    public static Constant f64(double value) {
        return new Constant(Type.F64, Double.doubleToRawLongBits(value));
    }

    public static Constant zero(Type type) {
        return new Constant(type, 0);
    }

    public float asFloat() {
        return Float.intBitsToFloat((int) bits);
    }

    public double asDouble() {
        return Double.longBitsToDouble(bits);
    }

    // A record's own methods would link method handles, which a first build cannot afford.
    @Override
    public boolean equals(Object other) {
        return other instanceof Constant that && type == that.type && bits == that.bits;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(bits) * 31 + type.hashCode();
    }
}
