package dev.cruller.frontend;

import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Unit;
import dev.cruller.ir.build.Diagnostics;

/**
 * Warns of constant subscripts outside their arrays. It reads the IR, which shows what is accessed, and lacks the code
 * that a constant condition rules out.
 */
final class ConstantSubscripts {
    private ConstantSubscripts() {}

    static void warn(Unit unit, Diagnostics diagnostics) {
        for (Function function : unit.functions()) {
            for (Block block : function.blocks()) {
                for (Instruction note : block.instructions()) {
                    if (note.detail() instanceof Detail.Bounds bounds
                            && !bounds.mayBeHeader()
                            && note.operand(1) instanceof Constant index) {
                        diagnostics.warning(note.location(), describe(bounds, index.bits()));
                    }
                }
            }
        }
    }

    private static String describe(Detail.Bounds bounds, long index) {
        return "the index " + index + " is " + (index < 0 ? "before the start" : "past the end") + " of "
                + (bounds.name().isEmpty() ? "the array" : "'" + bounds.name() + "'") + ", which has "
                + bounds.length() + (bounds.length() == 1 ? " element" : " elements");
    }
}
