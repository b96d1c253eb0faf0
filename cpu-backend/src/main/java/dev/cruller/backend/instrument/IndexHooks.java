package dev.cruller.backend.instrument;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.IdLimits;
import dev.cruller.backend.analysis.Interval;
import dev.cruller.backend.analysis.LoopCounters;
import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.check.MonitorHook;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.ssa.Canonicalize;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Value;

/** Tests the indices of inner arrays, but for those that the size of the group or a loop's limit keeps in bounds. */
final class IndexHooks extends Rewriter {
    private final Launch launch;
    private final IdLimits inAnyGroup;
    private final IdLimits inThisGroup;

    private IndexHooks(Function function, CheckPlan plan, Launch launch) {
        super(function, plan);
        this.launch = launch;
        Graph graph = Canonicalize.run(function);
        IdLimits any = IdLimits.NONE;
        // Each work-item is judged alone, so a counter need not be the same in all.
        inAnyGroup = LoopCounters.add(any, graph, _ -> true);
        inThisGroup =
                LoopCounters.add(new IdLimits(any.global(), launch.range().local(), any.groups()), graph, _ -> true);
    }

    static void run(Function function, CheckPlan plan, Launch launch) {
        if (function.blocks().stream()
                .flatMap(block -> block.instructions().stream())
                .anyMatch(note -> note.op() == Op.BOUND)) {
            new IndexHooks(function, plan, launch).run();
        }
    }

    @Override
    void rewrite(Instruction instruction) {
        if (!(instruction.detail() instanceof Detail.Bounds bounds)) {
            keep(instruction);
            return;
        }
        Value index = instruction.operand(1);
        if (Interval.of(index, inAnyGroup).within(0, bounds.length() - 1)) {
            return;
        }
        if (Interval.of(index, inThisGroup).within(0, bounds.length() - 1)) {
            plan.takeGroupAsLargest(launch);
            return;
        }
        Instruction array = (Instruction) instruction.operand(0);
        hookIf(
                isOutside(index, bounds.length()),
                MonitorHook.INDEX_OUTSIDE,
                point("", 0),
                item(),
                array.operand(0),
                array.operand(1),
                index,
                Constant.i32(plan.number(bounds)));
    }

    /** Most indices are ints, whose lanes cost half as much. */
    private Value isOutside(Value index, long length) {
        return index instanceof Instruction wide
                        && (wide.op() == Op.EXTEND_S || wide.op() == Op.EXTEND_U)
                        && length <= Integer.MAX_VALUE
                ? apply(Op.LE_U, Constant.i32((int) length), wide.operand(0))
                : apply(Op.LE_U, Constant.i64(length), index);
    }
}
