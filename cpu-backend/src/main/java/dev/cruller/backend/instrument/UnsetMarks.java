package dev.cruller.backend.instrument;

import dev.cruller.backend.check.Origins;
import dev.cruller.backend.check.Plan;
import dev.cruller.backend.check.Point;
import dev.cruller.backend.pass.Uses;
import dev.cruller.frontend.ir.Address;
import dev.cruller.frontend.ir.Block;
import dev.cruller.frontend.ir.Builder;
import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.DataLayout;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Linkage;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Space;
import dev.cruller.frontend.ir.Type;
import dev.cruller.frontend.ir.Undefined;
import dev.cruller.frontend.ir.Value;
import dev.cruller.frontend.ir.Variable;

/** Marks the unset values and variables of a function, which splitting its pointers would make zeros of. */
final class UnsetMarks extends Rewriter {
    UnsetMarks(Function function, Plan plan) {
        super(function, plan);
    }

    /** A zero that is unset since a point. */
    static Value unset(Builder out, Type type, int point) {
        Value mark = Mark.UNSET.emit(out, type == Type.POINTER ? Type.I64 : type, Constant.i32(Origins.at(point)));
        return type == Type.POINTER ? out.apply(Op.OFFSET, Constant.NULL, mark) : mark;
    }

    @Override
    void rewrite(Instruction instruction) {
        if (instruction.op() == Op.UNSET
                && instruction.operand(0) instanceof Address(Variable variable)
                && variable.space() == Space.PRIVATE
                && variable.linkage() != Linkage.BUILT_IN) {
            Constant origin = Constant.i32(Origins.at(declaration(variable)));
            Mark.DECLARE.emit(this, instruction.operand(0), Constant.i64(variable.size()), origin);
        }
        instruction.replaceOperands(this::marked);
        keep(instruction);
    }

    @Override
    void run() {
        super.run();
        for (Block block : function.blocks()) {
            moveTo(block);
            Uses.replaceInTerminator(block, this::marked);
        }
    }

    private Value marked(Value value) {
        return value instanceof Undefined(Type type, Variable variable, long offset)
                        && variable != null
                        && variable.linkage() != Linkage.BUILT_IN
                        && !(variable.layout() instanceof DataLayout layout && layout.isPadding(offset))
                ? unset(this, type, declaration(variable))
                : value;
    }

    private int declaration(Variable variable) {
        return plan.number(new Point(
                variable.location(),
                "it comes from '" + variable.name() + "', which is declared here without a value",
                0));
    }
}
