package dev.cruller.backend.instrument;

import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.check.MonitorHook;
import dev.cruller.findings.Check;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Gives hooks to async copies, uniform arguments and calls, and drops all the notes that are left. */
final class NoteHooks extends Rewriter {
    private final List<Function> callees;
    private final boolean watchesCopies;

    NoteHooks(Function function, CheckPlan plan, List<Function> callees) {
        super(function, plan);
        this.callees = callees;
        watchesCopies = plan.findsRaces() || plan.has(Check.DIVERGENCE) || plan.has(Check.GROUPS);
    }

    @Override
    void rewrite(Instruction instruction) {
        if (instruction.detail() instanceof Detail.Callee(Function callee) && callees.contains(callee)) {
            hook(MonitorHook.ENTER_CALL, point(callee.name(), 0));
            keep(instruction);
            hook(MonitorHook.LEAVE_CALL);
            return;
        }
        if (instruction.detail() instanceof Detail.Barrier among) {
            uniform(among, "fence flags", instruction.operand(0), Constant.i64(0));
        } else if (instruction.detail() instanceof Detail.Uniform(Detail.Barrier among, String argument)) {
            uniform(among, argument, instruction.operand(0), instruction.operand(1));
        }
        if (!instruction.op().isNote()) {
            keep(instruction);
            return;
        }
        if (instruction.type() != Type.VOID) {
            replacements.put(instruction, instruction.operand(0));
        }
        if (watchesCopies) {
            asyncCopy(instruction);
        }
    }

    private void uniform(Detail.Barrier among, String argument, Value value, Value active) {
        if (plan.has(Check.GROUPS) && !(value instanceof Constant)) {
            Value wide = value.type() == Type.I64 ? value : convert(Op.EXTEND_U, Type.I64, value);
            hook(
                    MonitorHook.GIVE_UNIFORM,
                    point(argument, 0),
                    item(),
                    Constant.i32(among.ordinal()),
                    wide,
                    among == Detail.Barrier.ACTIVE ? active : Constant.i64(0));
        }
    }

    private void asyncCopy(Instruction note) {
        switch (note.op()) {
            case START_COPY -> replacements.put(note, forward(MonitorHook.START_COPY, point("", 0), note));
            case END_COPY -> hook(MonitorHook.END_COPY, item());
            case AWAIT_COPY -> forward(MonitorHook.AWAIT_COPIES, point("", 0), note);
            default -> {}
        }
    }

    /** Passes the point, the work-item and the note's own operands, with each pointer in its two halves. */
    private Value forward(MonitorHook hook, Value point, Instruction note) {
        List<Value> operands = new ArrayList<>(List.of(point, item()));
        for (Value operand : note.operands()) {
            operands.addAll(operand.type() == Type.POINTER ? ((Instruction) operand).operands() : List.of(operand));
        }
        return hook(hook, operands.toArray(new Value[0]));
    }
}
