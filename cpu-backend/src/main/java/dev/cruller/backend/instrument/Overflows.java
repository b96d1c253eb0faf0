package dev.cruller.backend.instrument;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.IdLimits;
import dev.cruller.backend.analysis.Interval;
import dev.cruller.ir.Block;
import dev.cruller.ir.Builder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells when signed arithmetic overflows. */
final class Overflows {
    private Overflows() {}

    static boolean mayHappen(Instruction instruction) {
        return instruction.op().isArithmetic() && instruction.detail() instanceof Detail.Hazard;
    }

    /** Takes the hazard off each step by one that a test before it keeps inside the type, as in most loops. */
    static void dropGuarded(Graph graph) {
        Map<Value, List<Block>> belowGreatest = new HashMap<>();
        Map<Value, List<Block>> aboveLeast = new HashMap<>();
        for (Block block : graph.order()) {
            for (Instruction step : block.instructions()) {
                if (mayHappen(step)
                        && step.op() != Op.MUL
                        && step.operand(1) instanceof Constant by
                        && Math.abs(by.bits()) == 1) {
                    boolean rises = (step.op() == Op.ADD) == (by.bits() > 0);
                    List<Block> guarded = (rises ? belowGreatest : aboveLeast).getOrDefault(step.operand(0), List.of());
                    if (guarded.stream().anyMatch(guard -> graph.dominates(guard, block))) {
                        step.dropHazard();
                    }
                }
            }
            if (block.terminator() instanceof Terminator.Branch branch
                    && branch.condition() instanceof Instruction test
                    && (test.op() == Op.LT_S || test.op() == Op.LE_S)
                    && graph.incoming(branch.ifTrue().target()).size() == 1) {
                Block holds = branch.ifTrue().target();
                if (test.op() == Op.LT_S || isModerate(test.operand(1))) {
                    belowGreatest
                            .computeIfAbsent(test.operand(0), _ -> new ArrayList<>())
                            .add(holds);
                }
                if (test.op() == Op.LT_S || isModerate(test.operand(0))) {
                    aboveLeast
                            .computeIfAbsent(test.operand(1), _ -> new ArrayList<>())
                            .add(holds);
                }
            }
        }
    }

    private static boolean isModerate(Value bound) {
        return Interval.of(bound, IdLimits.NONE).within(Integer.MIN_VALUE + 1, Integer.MAX_VALUE - 1);
    }

    /** Emits the test, after the operation. */
    static Value happened(Builder out, Instruction result) {
        Type type = result.type();
        Value a = result.operand(0);
        Value b = result.operand(1);
        if (result.op() == Op.MUL) {
            return product(out, a, b, result);
        }
        boolean adds = result.op() == Op.ADD;
        if (b instanceof Constant step) {
            return adds == (step.bits() >= 0) ? out.apply(Op.LT_S, result, a) : out.apply(Op.LT_S, a, result);
        }
        Value second = out.apply(Op.XOR, adds ? result : a, b);
        return out.apply(Op.LT_S, out.apply(Op.AND, out.apply(Op.XOR, a, result), second), Constant.zero(type));
    }

    private static Value product(Builder out, Value a, Value b, Value result) {
        if (result.type().isWide()) {
            return out.apply(Op.NE, out.apply(Op.MUL_HIGH_S, a, b), out.apply(Op.SHR_S, result, Constant.i64(63)));
        }
        // Lanes have no cheap high product. One that wrapped is off by 2^32 or more, which no rounding of floats hides.
        Value error = out.apply(Op.FSUB, out.apply(Op.FMUL, real(out, a), real(out, b)), real(out, result));
        return out.apply(Op.FLT, Constant.f32(0x1p30f), out.apply(Op.FABS, error));
    }

    private static Value real(Builder out, Value integer) {
        return out.convert(Op.INT_TO_FLOAT_S, Type.F32, integer);
    }
}
