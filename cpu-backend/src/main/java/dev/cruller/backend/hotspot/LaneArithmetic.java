package dev.cruller.backend.hotspot;

import dev.cruller.backend.arithmetic.FusedMultiplyAdd;
import java.lang.reflect.Array;

/** The operators on the arrays that hold lanes. A unary one ignores its second operand. */
final class LaneArithmetic {
    private LaneArithmetic() {}

    static Object apply(LaneOp op, Object a, Object b) {
        if (a instanceof int[] ints) {
            return apply(op, ints, (int[]) b);
        } else if (a instanceof float[] floats) {
            return apply(op, floats, (float[]) b);
        } else if (a instanceof boolean[] truths) {
            return apply(op, truths, (boolean[]) b);
        } else if (a instanceof byte[] || a instanceof short[]) {
            return applyNarrow(op, a, b, a instanceof byte[] ? Byte.SIZE : Short.SIZE);
        }
        return a instanceof long[] longs ? apply(op, longs, (long[]) b) : apply(op, (double[]) a, (double[]) b);
    }

    private static int[] apply(LaneOp op, int[] x, int[] y) {
        int[] result = new int[x.length];
        for (int i = 0; i < result.length; i++) {
            int a = x[i];
            int b = y[i];
            result[i] = switch (op) {
                case ADD -> a + b;
                case SUB -> a - b;
                case MUL -> a * b;
                case AND -> a & b;
                case OR -> a | b;
                case XOR -> a ^ b;
                case LSHL -> a << b;
                case ASHR -> a >> b;
                case LSHR -> a >>> b;
                case ROL -> Integer.rotateLeft(a, b);
                case MIN -> Math.min(a, b);
                case MAX -> Math.max(a, b);
                case UMIN -> Integer.compareUnsigned(a, b) < 0 ? a : b;
                case UMAX -> Integer.compareUnsigned(a, b) < 0 ? b : a;
                case BIT_COUNT -> Integer.bitCount(a);
                case LEADING_ZEROS_COUNT -> Integer.numberOfLeadingZeros(a);
                case TRAILING_ZEROS_COUNT -> Integer.numberOfTrailingZeros(a);
                default -> throw unknown(op);
            };
        }
        return result;
    }

    private static long[] apply(LaneOp op, long[] x, long[] y) {
        long[] result = new long[x.length];
        for (int i = 0; i < result.length; i++) {
            long a = x[i];
            long b = y[i];
            result[i] = switch (op) {
                case ADD -> a + b;
                case SUB -> a - b;
                case MUL -> a * b;
                case AND -> a & b;
                case OR -> a | b;
                case XOR -> a ^ b;
                case LSHL -> a << b;
                case ASHR -> a >> b;
                case LSHR -> a >>> b;
                case ROL -> Long.rotateLeft(a, (int) b);
                case MIN -> Math.min(a, b);
                case MAX -> Math.max(a, b);
                case UMIN -> Long.compareUnsigned(a, b) < 0 ? a : b;
                case UMAX -> Long.compareUnsigned(a, b) < 0 ? b : a;
                case BIT_COUNT -> Long.bitCount(a);
                case LEADING_ZEROS_COUNT -> Long.numberOfLeadingZeros(a);
                case TRAILING_ZEROS_COUNT -> Long.numberOfTrailingZeros(a);
                default -> throw unknown(op);
            };
        }
        return result;
    }

    private static float[] apply(LaneOp op, float[] x, float[] y) {
        float[] result = new float[x.length];
        for (int i = 0; i < result.length; i++) {
            float a = x[i];
            float b = y[i];
            result[i] = switch (op) {
                case ADD -> a + b;
                case SUB -> a - b;
                case MUL -> a * b;
                case DIV -> a / b;
                case NEG -> -a;
                case ABS -> Math.abs(a);
                case SQRT -> (float) Math.sqrt(a);
                default -> throw unknown(op);
            };
        }
        return result;
    }

    private static double[] apply(LaneOp op, double[] x, double[] y) {
        double[] result = new double[x.length];
        for (int i = 0; i < result.length; i++) {
            double a = x[i];
            double b = y[i];
            result[i] = switch (op) {
                case ADD -> a + b;
                case SUB -> a - b;
                case MUL -> a * b;
                case DIV -> a / b;
                case NEG -> -a;
                case ABS -> Math.abs(a);
                case SQRT -> Math.sqrt(a);
                default -> throw unknown(op);
            };
        }
        return result;
    }

    private static Object applyNarrow(LaneOp op, Object x, Object y, int bits) {
        int length = Array.getLength(x);
        Object result = LaneArrays.like(x, length);
        long all = (1L << bits) - 1;
        for (int i = 0; i < length; i++) {
            long a = LaneArrays.get(x, i);
            long b = LaneArrays.get(y, i);
            LaneArrays.set(
                    result,
                    i,
                    switch (op) {
                        case ADD -> a + b;
                        case SUB -> a - b;
                        case MUL -> a * b;
                        case MIN -> Math.min(a, b);
                        case MAX -> Math.max(a, b);
                        case UMIN -> Math.min(a & all, b & all);
                        case UMAX -> Math.max(a & all, b & all);
                        case SADD -> Math.clamp(a + b, ~(all >> 1), all >> 1);
                        case SSUB -> Math.clamp(a - b, ~(all >> 1), all >> 1);
                        case SUADD -> Math.min((a & all) + (b & all), all);
                        case SUSUB -> Math.max((a & all) - (b & all), 0);
                        default -> throw unknown(op);
                    });
        }
        return result;
    }

    private static boolean[] apply(LaneOp op, boolean[] x, boolean[] y) {
        boolean[] result = new boolean[x.length];
        for (int i = 0; i < result.length; i++) {
            result[i] = x[i] == y[i] ? x[i] && op != LaneOp.XOR : op != LaneOp.AND;
        }
        return result;
    }

    static Object fma(Object a, Object b, Object c) {
        if (a instanceof float[] floats) {
            float[] result = new float[floats.length];
            for (int i = 0; i < result.length; i++) {
                result[i] = fma(floats[i], ((float[]) b)[i], ((float[]) c)[i]);
            }
            return result;
        }
        double[] result = new double[((double[]) a).length];
        for (int i = 0; i < result.length; i++) {
            result[i] = fma(((double[]) a)[i], ((double[]) b)[i], ((double[]) c)[i]);
        }
        return result;
    }

    private static float fma(float a, float b, float c) {
        return FusedMultiplyAdd.IS_NATIVE ? Math.fma(a, b, c) : FusedMultiplyAdd.fma(a, b, c);
    }

    private static double fma(double a, double b, double c) {
        return FusedMultiplyAdd.IS_NATIVE ? Math.fma(a, b, c) : FusedMultiplyAdd.fma(a, b, c);
    }

    static boolean[] compare(LaneOp op, Object a, Object b, int length) {
        boolean[] result = new boolean[length];
        long bias = op == LaneOp.ULT || op == LaneOp.ULE ? Long.MIN_VALUE : 0;
        for (int i = 0; i < length; i++) {
            int order;
            if (a instanceof float[] floats) {
                order = order(floats[i], ((float[]) b)[i]);
            } else if (a instanceof double[] doubles) {
                order = order(doubles[i], ((double[]) b)[i]);
            } else {
                order = Long.compare(LaneArrays.get(a, i) + bias, LaneArrays.get(b, i) + bias);
            }
            result[i] = switch (op) {
                case EQ -> order == 0;
                case NE -> order != 0;
                case LT, ULT -> order < 0;
                default -> order <= 0;
            };
        }
        return result;
    }

    /** A NaN counts as greater, which fails every relation but NE. */
    private static int order(double a, double b) {
        return a < b ? -1 : a == b ? 0 : 1;
    }

    private static IllegalArgumentException unknown(LaneOp op) {
        return new IllegalArgumentException(op + " does not suit these lanes");
    }
}
