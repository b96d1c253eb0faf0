package dev.cruller.spirv.restore;

import dev.cruller.ir.Block;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Location;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Walks the values that instructions and terminators use. */
final class OperandWalk {
    private OperandWalk() {}

    static Set<Value> used(Function function) {
        Set<Value> used = new HashSet<>();
        replace(function, value -> {
            used.add(value);
            return value;
        });
        return used;
    }

    static void replace(Function function, UnaryOperator<Value> replacement) {
        for (Block block : function.blocks()) {
            block.instructions().forEach(instruction -> instruction.replaceOperands(replacement));
            replaceInTerminator(block, replacement);
        }
    }

    static void replaceInTerminator(Block block, UnaryOperator<Value> replacement) {
        block.terminator().edges().forEach(edge -> edge.arguments().replaceAll(replacement));
        if (block.terminator()
                instanceof Terminator.Branch(Value condition, Edge ifTrue, Edge ifFalse, Location location)) {
            block.setTerminator(new Terminator.Branch(replacement.apply(condition), ifTrue, ifFalse, location));
        } else if (block.terminator() instanceof Terminator.Return(List<Value> values, Location location)) {
            block.setTerminator(
                    new Terminator.Return(values.stream().map(replacement).toList(), location));
        }
    }

    /** Empties a block, so that its instructions can be put back or replaced one by one. */
    static List<Instruction> takeInstructions(Block block) {
        List<Instruction> instructions = List.copyOf(block.instructions());
        block.instructions().clear();
        return instructions;
    }
}
