package dev.cruller.backend.analysis;

import dev.cruller.backend.launch.NdRange;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Element;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.math.BigInteger;

/** The least and the greatest value, as signed numbers, that an integer can have. */
public record Interval(long low, long high) {
    private static final Interval INT = new Interval(Integer.MIN_VALUE, Integer.MAX_VALUE);
    private static final Interval LONG = new Interval(Long.MIN_VALUE, Long.MAX_VALUE);
    private static final int DEPTH = 8;
    private static final int REMEMBERED_DEPTH = 32;

    public static Interval of(Value value, IdLimits limits) {
        return of(value, limits, limits.remembers() ? REMEMBERED_DEPTH : DEPTH);
    }

    /** Whether a signed sum, difference or product surely fits its type. */
    public static boolean isExact(Op op, Type type, Value a, Value b, IdLimits limits) {
        Interval x = of(a, limits);
        Interval y = of(b, limits);
        for (long first : new long[] {x.low, x.high}) {
            for (long second : new long[] {y.low, y.high}) {
                BigInteger left = BigInteger.valueOf(first);
                BigInteger right = BigInteger.valueOf(second);
                BigInteger exact =
                        op == Op.MUL ? left.multiply(right) : op == Op.ADD ? left.add(right) : left.subtract(right);
                if (exact.bitLength() >= (type.isWide() ? Long.SIZE : Integer.SIZE)) {
                    return false;
                }
            }
        }
        return true;
    }

    public boolean within(long least, long greatest) {
        return low >= least && high <= greatest;
    }

    /** False for an int of which nothing is known, such as one whose operation may have wrapped. */
    public boolean isNarrowerThanInt() {
        return within(Integer.MIN_VALUE + 1, Integer.MAX_VALUE) || within(Integer.MIN_VALUE, Integer.MAX_VALUE - 1);
    }

    public boolean fitsInt() {
        return within(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    private static Interval of(Value value, IdLimits limits, int depth) {
        if (value instanceof Constant constant) {
            return new Interval(constant.bits(), constant.bits());
        }
        if (limits.recall(value) instanceof Interval known) {
            return known;
        }
        Interval whole = value.type() == Type.I32 ? INT : LONG;
        if (depth == 0 || !(value instanceof Instruction instruction)) {
            return whole;
        }
        Interval found = compute(instruction, limits, depth - 1);
        return limits.remember(value, found.within(whole.low, whole.high) ? found : whole);
    }

    private static Interval compute(Instruction instruction, IdLimits limits, int depth) {
        return switch (instruction.op()) {
            case RANGE_INFO -> ofRange((Detail.Range) instruction.detail(), limits);
            case LOAD -> ofElement(((Detail.Access) instruction.detail()).element());
            case PART ->
                ((Instruction) instruction.operand(0)).detail() instanceof Detail.Access access
                        ? ofElement(access.element())
                        : LONG;
            case EXTEND_S, TRUNCATE, UNDEFINED_IF -> of(instruction.operand(0), limits, depth);
            case EXTEND_U -> {
                Interval narrow = of(instruction.operand(0), limits, depth);
                yield narrow.low >= 0 ? narrow : new Interval(0, 0xffffffffL);
            }
            case FLOAT_TO_HALF -> ofElement(Element.U16);
            case LEADING_ZEROS, TRAILING_ZEROS, BIT_COUNT -> new Interval(0, 64);
            case SELECT -> {
                Interval a = of(instruction.operand(1), limits, depth);
                Interval b = of(instruction.operand(2), limits, depth);
                yield new Interval(Math.min(a.low, b.low), Math.max(a.high, b.high));
            }
            case ADD,
                    SUB,
                    MUL,
                    SHL,
                    SHR_S,
                    SHR_U,
                    AND,
                    OR,
                    XOR,
                    DIV_S,
                    DIV_U,
                    REM_S,
                    REM_U,
                    MIN_S,
                    MAX_S,
                    MIN_U,
                    MAX_U ->
                combine(
                        instruction,
                        of(instruction.operand(0), limits, depth),
                        of(instruction.operand(1), limits, depth));
            default -> LONG;
        };
    }

    private static Interval combine(Instruction instruction, Interval a, Interval b) {
        int width = instruction.type().isWide() ? 64 : 32;
        boolean count = b.low == b.high && b.within(1, width - 1L);
        boolean natural = a.low >= 0 && b.low >= 0;
        boolean small = a.within(-(1L << 61), 1L << 61) && b.within(-(1L << 61), 1L << 61);
        return switch (instruction.op()) {
            case ADD -> small ? new Interval(a.low + b.low, a.high + b.high) : LONG;
            case SUB -> small ? new Interval(a.low - b.high, a.high - b.low) : LONG;
            case MUL -> a.times(b);
            case SHL -> count && b.low < 62 ? a.times(new Interval(1L << b.low, 1L << b.low)) : LONG;
            case SHR_S -> count ? new Interval(a.low >> b.low, a.high >> b.low) : LONG;
            case SHR_U -> count ? new Interval(0, (a.low >= 0 ? a.high : -1L >>> (64 - width)) >>> b.low) : LONG;
            case AND, MIN_U ->
                a.low < 0 && b.low < 0
                        ? LONG
                        : new Interval(0, natural ? Math.min(a.high, b.high) : a.low >= 0 ? a.high : b.high);
            case OR, XOR -> natural ? new Interval(0, Long.highestOneBit(a.high | b.high | 1) * 2 - 1) : LONG;
            case DIV_S -> natural ? new Interval(0, a.high / Math.max(b.low, 1)) : LONG;
            case DIV_U -> a.low >= 0 ? new Interval(0, a.high / Math.max(b.low, 1)) : LONG;
            case REM_S -> natural ? new Interval(0, Math.min(a.high, Math.max(b.high - 1, 0))) : LONG;
            case REM_U -> b.low >= 0 ? new Interval(0, Math.max(b.high - 1, 0)) : a.low >= 0 ? a.from(0) : LONG;
            case MAX_U -> natural ? new Interval(Math.max(a.low, b.low), Math.max(a.high, b.high)) : LONG;
            case MIN_S -> new Interval(Math.min(a.low, b.low), Math.min(a.high, b.high));
            default -> new Interval(Math.max(a.low, b.low), Math.max(a.high, b.high));
        };
    }

    private Interval from(long least) {
        return new Interval(least, high);
    }

    private Interval times(Interval other) {
        if (bits() + other.bits() > 62) {
            return LONG;
        }
        long a = low * other.low;
        long b = low * other.high;
        long c = high * other.low;
        long d = high * other.high;
        return new Interval(Math.min(Math.min(a, b), Math.min(c, d)), Math.max(Math.max(a, b), Math.max(c, d)));
    }

    private int bits() {
        return 64 - Long.numberOfLeadingZeros(Math.abs(low) | Math.abs(high));
    }

    private static Interval ofRange(Detail.Range range, IdLimits limits) {
        long local = limits.local().get(range.dimension());
        long global = limits.global().get(range.dimension());
        return switch (range.property()) {
            case LOCAL_ID -> new Interval(0, local - 1);
            case LOCAL_SIZE, ENQUEUED_LOCAL_SIZE, DIMENSIONS, MAX_SUB_GROUP_SIZE ->
                new Interval(1, NdRange.MAX_GROUP_SIZE);
            case GLOBAL_ID -> global == Long.MAX_VALUE ? LONG : new Interval(0, global - 1);
            case GROUP_ID ->
                global == Long.MAX_VALUE
                        ? LONG
                        : new Interval(0, limits.groups().get(range.dimension()) - 1);
            case GLOBAL_SIZE, GLOBAL_OFFSET, GROUP_COUNT -> global == Long.MAX_VALUE ? LONG : new Interval(0, global);
        };
    }

    private static Interval ofElement(Element element) {
        return switch (element) {
            case I8 -> new Interval(Byte.MIN_VALUE, Byte.MAX_VALUE);
            case U8 -> new Interval(0, 0xff);
            case I16 -> new Interval(Short.MIN_VALUE, Short.MAX_VALUE);
            case U16 -> new Interval(0, 0xffff);
            case I32, I64, F32, F64, POINTER -> LONG;
        };
    }
}
