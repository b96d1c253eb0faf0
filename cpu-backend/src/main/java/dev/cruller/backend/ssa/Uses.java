package dev.cruller.backend.ssa;

import dev.cruller.ir.Block;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Reads and rewrites the operands of whole blocks. */
public final class Uses {
    private Uses() {}

    static void replace(Block block, UnaryOperator<Value> replacement) {
        for (Instruction instruction : block.instructions()) {
            instruction.replaceOperands(replacement);
        }
        replaceInTerminator(block, replacement);
    }

    public static void replaceInTerminator(Block block, UnaryOperator<Value> replacement) {
        for (Edge edge : block.terminator().edges()) {
            edge.arguments().replaceAll(replacement);
        }
        replaceDeciding(block, replacement);
    }

    public static void replaceDeciding(Block block, UnaryOperator<Value> replacement) {
        Terminator terminator = block.terminator();
        if (terminator instanceof Terminator.Branch branch) {
            Value condition = replacement.apply(branch.condition());
            block.setTerminator(new Terminator.Branch(condition, branch.ifTrue(), branch.ifFalse(), branch.location()));
        } else if (terminator instanceof Terminator.Return exit
                && !exit.values().isEmpty()) {
            List<Value> values = new ArrayList<>(exit.values());
            values.replaceAll(replacement);
            block.setTerminator(new Terminator.Return(values, exit.location()));
        }
    }

    public static void forEach(Block block, Consumer<Value> action) {
        for (Instruction instruction : block.instructions()) {
            for (int i = 0; i < instruction.operandCount(); i++) {
                action.accept(instruction.operand(i));
            }
        }
        for (Edge edge : block.terminator().edges()) {
            edge.arguments().forEach(action);
        }
        deciding(block.terminator()).forEach(action);
    }

    /** The operands of a terminator that are not arguments of its edges. */
    public static List<Value> deciding(Terminator terminator) {
        return switch (terminator) {
            case Terminator.Branch branch -> List.of(branch.condition());
            case Terminator.Return exit -> exit.values();
            case Terminator.Jump _, Terminator.Trap _ -> List.of();
        };
    }
}
