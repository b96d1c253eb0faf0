package dev.cruller.backend.instrument;

import dev.cruller.backend.check.Plan;
import dev.cruller.backend.check.Point;
import dev.cruller.backend.flow.Graph;
import dev.cruller.backend.pass.Blocks;
import dev.cruller.backend.pass.Replacements;
import dev.cruller.frontend.ir.Block;
import dev.cruller.frontend.ir.Builder;
import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Terminator;
import dev.cruller.frontend.ir.Type;
import dev.cruller.frontend.ir.Value;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Goes through a function in place, definitions before their uses, and lets a subclass emit around each instruction. */
abstract class Rewriter extends Builder {
    final Function function;
    final Plan plan;
    final Replacements replacements;
    private @Nullable Value item;

    Rewriter(Function function, Plan plan) {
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

    /** Emits code that gives an i32 if a condition holds. Otherwise the result is zero. */
    final Value zeroUnless(Value condition, Supplier<Value> body) {
        Block then = newBlock();
        Block otherwise = newBlock();
        Block join = newBlock();
        Value result = join.addParameter(Type.I32);
        branch(condition, then, otherwise);
        moveTo(then);
        jump(join, body.get());
        moveTo(otherwise);
        jump(join, Constant.i32(0));
        moveTo(join);
        return result;
    }

    /** Calls the {@link Monitor}'s method of this name. */
    final Value hook(String name, Type type, Value... operands) {
        return emit(Op.HOOK, type, new Detail.Hook(name), operands);
    }

    final void hook(String name, Value... operands) {
        hook(name, Type.VOID, operands);
    }

    /** The number of a point at the current location. */
    final Constant point(String text, int size) {
        return Constant.i32(plan.number(new Point(location(), text, size)));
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
