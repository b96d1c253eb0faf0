package dev.cruller.backend.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.backend.arithmetic.Evaluator;
import dev.cruller.backend.launch.Extent;
import dev.cruller.ir.Builder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Undefined;
import dev.cruller.ir.Value;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Bounds checks are dropped on an interval's word, so it must hold every value that can occur. */
class IntervalTest {
    private static final List<Op> OPS = List.of(
            Op.ADD, Op.SUB, Op.MUL, Op.SHL, Op.SHR_S, Op.SHR_U, Op.AND, Op.OR, Op.XOR, Op.DIV_S, Op.DIV_U, Op.REM_S,
            Op.REM_U, Op.MIN_S, Op.MAX_S, Op.MIN_U, Op.MAX_U);
    private static final long[] EDGES = {
        0,
        1,
        -1,
        2,
        7,
        31,
        32,
        63,
        255,
        -256,
        Integer.MAX_VALUE,
        Integer.MIN_VALUE,
        0xffffffffL,
        1L << 61,
        Long.MAX_VALUE,
        Long.MIN_VALUE
    };

    private final IdLimits limits = new IdLimits(new Extent(1000, 1, 1), new Extent(64, 1, 1), new Extent(16, 1, 1));
    private final Builder out =
            new Builder(new Function("f", List.of(), List.of(), Linkage.INTERNAL, Location.NONE).addBlock());

    @Test
    void idsAndWhatIsMadeOfThemHaveTightBounds() {
        Value local = out.range(Detail.Range.Property.LOCAL_ID, 0);
        Value global = out.range(Detail.Range.Property.GLOBAL_ID, 0);
        assertEquals(new Interval(0, 999), Interval.of(global, limits));
        assertEquals(new Interval(-63, 999), Interval.of(out.apply(Op.SUB, global, local), limits));
        assertEquals(new Interval(0, 252), Interval.of(out.apply(Op.SHL, local, Constant.i64(2)), limits));
        assertEquals(new Interval(0, 9), Interval.of(out.apply(Op.REM_U, global, Constant.i64(10)), limits));
    }

    @Test
    void anIntThatMayWrapCanBeAnything() {
        Value id = out.convert(Op.TRUNCATE, Type.I32, out.range(Detail.Range.Property.GLOBAL_ID, 0));
        Value sum = out.apply(Op.ADD, id, Constant.i32(Integer.MAX_VALUE - 998));
        assertEquals(new Interval(Integer.MIN_VALUE, Integer.MAX_VALUE), Interval.of(sum, limits));
        assertFalse(Interval.of(sum, limits).isNarrowerThanInt());
        assertEquals(new Interval(0, 0xffffffffL), Interval.of(out.convert(Op.EXTEND_U, Type.I64, sum), limits));
    }

    @Test
    void everyOperationStaysInsideItsInterval() {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 50_000; round++) {
            Type type = random.nextBoolean() ? Type.I32 : Type.I64;
            Op op = OPS.get(random.nextInt(OPS.size()));
            Constant[] actual = new Constant[2];
            Value result = out.apply(op, operand(random, type, actual, 0), operand(random, type, actual, 1));
            long bits = Evaluator.evaluate(op, type, actual).bits();
            Interval interval = Interval.of(result, limits);
            assertTrue(
                    interval.low() <= bits && bits <= interval.high(),
                    () -> op + " of " + Arrays.toString(actual) + " gives " + bits + ", outside " + interval);
        }
    }

    /** A value with a random interval. One number in that interval is noted. */
    private Value operand(SplittableRandom random, Type type, Constant[] actual, int index) {
        Constant a = number(random, type);
        Constant b = random.nextBoolean() ? a : number(random, type);
        long low = Math.min(a.bits(), b.bits());
        long high = Math.max(a.bits(), b.bits());
        actual[index] = low == high || random.nextBoolean() ? a : new Constant(type, random.nextLong(low, high));
        return out.apply(Op.SELECT, new Undefined(Type.BOOL), a, b);
    }

    private static Constant number(SplittableRandom random, Type type) {
        return new Constant(
                type,
                random.nextBoolean() ? EDGES[random.nextInt(EDGES.length)] : random.nextLong() >> random.nextInt(64));
    }
}
