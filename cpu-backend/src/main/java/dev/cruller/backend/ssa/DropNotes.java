package dev.cruller.backend.ssa;

import dev.cruller.ir.Block;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import java.util.List;

/** Takes out what only says what the source meant, so that it holds no pass back. */
public final class DropNotes {
    private DropNotes() {}

    /** With checks, only statements go, and the hazards and the other notes stay until they are instrumented. */
    public static Function run(Function function, boolean isChecked) {
        Replacements replacements = new Replacements(function);
        boolean isAnyReplaced = false;
        for (Block block : function.blocks()) {
            List<Instruction> old = List.copyOf(block.instructions());
            block.instructions().clear();
            for (Instruction instruction : old) {
                if (!isChecked) {
                    instruction.dropHazard();
                }
                if (isChecked
                        ? instruction.op() != Op.STATEMENT
                        : !instruction.op().isNote()) {
                    block.instructions().add(instruction);
                } else if (instruction.type() != Type.VOID) {
                    replacements.put(instruction, instruction.operand(0));
                    isAnyReplaced = true;
                }
            }
        }
        if (isAnyReplaced) {
            replacements.applyTo(function.blocks());
        }
        return function;
    }
}
