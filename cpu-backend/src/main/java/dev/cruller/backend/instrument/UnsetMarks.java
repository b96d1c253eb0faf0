package dev.cruller.backend.instrument;

import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.check.Origins;
import dev.cruller.backend.launch.ValueOrigin;
import dev.cruller.backend.ssa.Uses;
import dev.cruller.findings.Check;
import dev.cruller.ir.Address;
import dev.cruller.ir.Block;
import dev.cruller.ir.Builder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.DataLayout;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Undefined;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.HashMap;
import java.util.Map;

/** Marks the unset values and variables of a function, which splitting its pointers would make zeros of. */
final class UnsetMarks extends Rewriter {
    /** Those of the current block, so that two uses of one unset value stay uses of one value. */
    private final Map<Value, Value> marks = new HashMap<>();

    UnsetMarks(Function function, CheckPlan plan) {
        super(function, plan);
    }

    /** A zero that is unset, with the number of its origin. */
    static Value unset(Builder out, Type type, int origin) {
        Value mark = Mark.UNSET.emit(out, type == Type.POINTER ? Type.I64 : type, Constant.i32(Origins.unset(origin)));
        return type == Type.POINTER ? out.apply(Op.OFFSET, Constant.NULL, mark) : mark;
    }

    @Override
    void rewrite(Instruction instruction) {
        if (instruction.op() == Op.UNSET
                && instruction.operand(0) instanceof Address(Variable variable)
                && variable.space() == Space.PRIVATE
                && variable.linkage() != Linkage.BUILT_IN) {
            Constant origin = Constant.i32(Origins.unset(declaration(variable)));
            Mark.DECLARE.emit(this, instruction.operand(0), Constant.i64(variable.size()), origin);
        }
        instruction.replaceOperands(this::marked);
        keep(instruction);
    }

    @Override
    void finish(Terminator terminator) {
        marks.clear();
    }

    @Override
    void run() {
        super.run();
        for (Block block : function.blocks()) {
            moveTo(block);
            Uses.replaceInTerminator(block, this::marked);
            marks.clear();
        }
    }

    private Value marked(Value value) {
        return value instanceof Undefined(Type type, Variable variable, long offset)
                        && variable != null
                        && variable.linkage() != Linkage.BUILT_IN
                        && !(variable.layout() instanceof DataLayout layout && layout.isPadding(offset))
                ? marks.computeIfAbsent(value, _ -> unset(this, type, declaration(variable)))
                : value;
    }

    private int declaration(Variable variable) {
        return plan.number(new ValueOrigin(
                Check.UNSET,
                variable.location(),
                "it comes from '" + variable.name() + "', which is declared here without a value"));
    }
}
