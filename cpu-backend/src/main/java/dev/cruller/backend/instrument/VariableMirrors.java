package dev.cruller.backend.instrument;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.ssa.Uses;
import dev.cruller.ir.Address;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Element;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives a debugger a copy in memory of each variable that would become values. Keeping the variable itself there would
 * change what the checks find: a pointer would forget its object, and a value the way it was computed.
 */
final class VariableMirrors extends Rewriter {
    /** A pointer to a constant offset in a variable. */
    private record Target(Variable variable, long offset) {}

    private final Map<Value, Target> targets = new HashMap<>();

    /** What holds each of the user's variables in memory: its mirror, or itself. */
    private final Map<Variable, Variable> holders = new LinkedHashMap<>();

    private final Map<Value, Value> mirroredTuples = new HashMap<>();

    VariableMirrors(Function function, CheckPlan plan) {
        super(function, plan);
        for (Block block : new Graph(function).order()) {
            block.instructions().forEach(this::survey);
            block.terminator().edges().forEach(edge -> edge.arguments().forEach(this::pin));
            Uses.deciding(block.terminator()).forEach(this::pin);
        }
    }

    Map<Variable, Variable> holders() {
        return holders;
    }

    private void survey(Instruction instruction) {
        boolean isPlain = false;
        if (instruction.operandCount() > 0
                && target(instruction.operand(0)) instanceof Target(Variable variable, long offset)) {
            if (instruction.op() == Op.OFFSET && instruction.operand(1) instanceof Constant distance) {
                targets.put(instruction, new Target(variable, offset + distance.bits()));
                isPlain = true;
            } else {
                isPlain = instruction.detail() instanceof Detail.Access access
                        ? offset >= 0 && offset <= variable.size() - access.size()
                        : instruction.op() == Op.UNSET;
            }
            holders.computeIfAbsent(variable, VariableMirrors::mirror);
        }
        instruction.operands().stream().skip(isPlain ? 1 : 0).forEach(this::pin);
    }

    private static Variable mirror(Variable variable) {
        if (variable.space() == Space.LOCAL) {
            return variable;
        }
        Variable mirror = new Variable(
                variable.name(),
                Space.PRIVATE,
                variable.size(),
                variable.alignment(),
                variable.linkage(),
                variable.location());
        mirror.setLayout(variable.layout());
        return mirror;
    }

    private void pin(Value value) {
        if (target(value) instanceof Target target) {
            holders.put(target.variable(), target.variable());
        }
    }

    /** A variable with no layout is a temporary. */
    private @Nullable Target target(Value pointer) {
        return pointer instanceof Address(Variable variable)
                        && variable.layout() != null
                        && (variable.space() == Space.PRIVATE || variable.space() == Space.LOCAL)
                ? new Target(variable, 0)
                : targets.get(pointer);
    }

    @Override
    void rewrite(Instruction instruction) {
        if (instruction.op() == Op.PART && mirroredTuples.get(instruction.operand(0)) instanceof Value read) {
            tie(instruction, read);
            return;
        }
        Value mirror = instruction.op() == Op.OFFSET || instruction.operandCount() == 0
                ? null
                : inMirror(instruction.operand(0));
        if (mirror == null) {
            keep(instruction);
        } else if (instruction.op() == Op.LOAD) {
            load(instruction, mirror);
        } else {
            keep(instruction);
            Value[] operands = instruction.operands().toArray(new Value[0]);
            operands[0] = mirror;
            emit(instruction.op(), Type.VOID, instruction.detail(), operands);
        }
    }

    private @Nullable Value inMirror(Value pointer) {
        if (!(target(pointer) instanceof Target(Variable variable, long offset))
                || !(holders.get(variable) instanceof Variable mirror)
                || mirror == variable) {
            return null;
        }
        return offset == 0 ? new Address(mirror) : apply(Op.OFFSET, new Address(mirror), Constant.i64(offset));
    }

    private void load(Instruction load, Value mirror) {
        Detail.Access access = (Detail.Access) load.detail();
        Element element = access.element() == Element.POINTER ? Element.I64 : access.element();
        Value read = load(new Detail.Access(element, access.count(), Space.PRIVATE, access.alignment(), false), mirror)
                .getFirst();
        if (load.type() == Type.TUPLE) {
            keep(load);
            mirroredTuples.put(load, read);
        } else {
            tie(load, read);
        }
    }

    private void tie(Instruction result, Value read) {
        Value value = emit(result.op(), result.type(), result.detail(), result.operand(0));
        replacements.put(result, emit(Op.HOOK, result.type(), MirroredRead.INSTANCE, value, read));
    }
}
