package dev.cruller.backend.instrument;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.check.GuardedHook;
import dev.cruller.backend.check.MonitorHook;
import dev.cruller.backend.check.SourcePoint;
import dev.cruller.backend.ssa.Blocks;
import dev.cruller.backend.ssa.Replacements;
import dev.cruller.ir.Block;
import dev.cruller.ir.Builder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Goes through a function in place, definitions before their uses, and lets a subclass emit around each instruction. */
abstract class Rewriter extends Builder {
    final Function function;
    final CheckPlan plan;
    final Replacements replacements;
    private @Nullable Value item;

    Rewriter(Function function, CheckPlan plan) {
        super(function.entry());
        this.function = function;
        this.plan = plan;
        replacements = new Replacements(function);
    }

    /** The instruction is dropped unless this calls {@link #keep}. */
    abstract void rewrite(Instruction instruction);

    /** Comes at the end of each block, and may edit the terminator's edges. */
    void finish(Terminator terminator) {}

    void run() {
        for (Block block : new Graph(function).order()) {
            List<Instruction> old = List.copyOf(block.instructions());
            Terminator terminator = block.terminator();
            block.instructions().clear();
            moveTo(block);
            for (Instruction instruction : old) {
                at(instruction.location());
                rewrite(instruction);
            }
            at(terminator.location());
            finish(terminator);
            block().setTerminator(terminator);
        }
        replacements.applyTo(function.blocks());
    }

    final void keep(Instruction instruction) {
        // A pointer stays beside its access, whatever was put between the two.
        instruction.replaceOperands(operand -> operand instanceof Instruction pointer && pointer.op() == Op.POINTER
                ? emit(Op.POINTER, Type.POINTER, Detail.NONE, pointer.operand(0), pointer.operand(1))
                : operand);
        block().adopt(instruction);
    }

    /** Emits code that runs only if a condition holds. */
    final void when(Value condition, Runnable body) {
        Block then = newBlock();
        Block join = newBlock();
        branch(condition, then, join);
        moveTo(then);
        body.run();
        jump(join);
        moveTo(join);
    }

    /** Calls a hook only if a condition holds. Otherwise its result is zero. */
    final Value hookIf(Value condition, MonitorHook hook, Value... operands) {
        if (condition.equals(Constant.TRUE)) {
            return hook(hook, operands);
        }
        Value[] all = new Value[1 + operands.length];
        all[0] = condition;
        System.arraycopy(operands, 0, all, 1, operands.length);
        return emit(Op.HOOK, hook.result(), new GuardedHook(hook), all);
    }

    /** The answer of a hook about an object, as a truth value. */
    final Value ask(MonitorHook question, Value object) {
        return apply(Op.NE, hook(question, object), Constant.i32(0));
    }

    final Value hook(MonitorHook hook, Value... operands) {
        return hook.emit(this, operands);
    }

    /** The number of a point at the current location. */
    final Constant point(String text, int size) {
        return Constant.i32(plan.number(new SourcePoint(location(), text, size)));
    }

    /** The bits of any value, as an i64. */
    final Value bits(Value value) {
        return switch (value.type()) {
            case POINTER -> convert(Op.POINTER_TO_INT, Type.I64, value);
            case BOOL -> apply(Op.SELECT, value, Constant.i64(1), Constant.i64(0));
            case F32 -> bits(convert(Op.BITCAST, Type.I32, value));
            case F64 -> convert(Op.BITCAST, Type.I64, value);
            case I32 -> convert(Op.EXTEND_S, Type.I64, value);
            default -> value;
        };
    }

    /** The linear local id. */
    final Value item() {
        if (item == null) {
            item = Blocks.insert(function.entry(), 0, Rewriter::linearId);
        }
        return item;
    }

    private static Value linearId(Builder out) {
        Value linear = narrow(out, Detail.Range.Property.LOCAL_ID, 2);
        for (int dimension = 1; dimension >= 0; dimension--) {
            Value rows = out.apply(Op.MUL, linear, narrow(out, Detail.Range.Property.LOCAL_SIZE, dimension));
            linear = out.apply(Op.ADD, rows, narrow(out, Detail.Range.Property.LOCAL_ID, dimension));
        }
        return linear;
    }

    private static Value narrow(Builder out, Detail.Range.Property property, int dimension) {
        return out.convert(Op.TRUNCATE, Type.I32, out.range(property, dimension));
    }
}
