package dev.cruller.backend.opt;

import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Element;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns short copies and fills of private variables into loads and stores, in the size of the variable's other
 * accesses. A copy would keep the variable in memory, and vector code would make it one lane at a time.
 */
public final class ExpandCopies {
    private static final int MOST_ELEMENTS = 128;
    private static final int MOST_IN_ONE_ACCESS = 16;

    /** The size of the widest element that is loaded or stored in each variable. */
    private final Map<Variable, Integer> widths = new HashMap<>();

    private ExpandCopies() {}

    /** Works in place, and says whether it changed anything. */
    public static boolean run(Function function) {
        ExpandCopies pass = new ExpandCopies();
        for (Block block : function.blocks()) {
            for (Instruction instruction : block.instructions()) {
                if (instruction.detail() instanceof Detail.Access access
                        && privateRoot(instruction.operand(0)) instanceof Variable variable) {
                    pass.widths.merge(variable, access.element().size(), Math::max);
                }
            }
        }
        boolean changed = false;
        for (Block block : function.blocks()) {
            List<Instruction> old = new ArrayList<>(block.instructions());
            block.instructions().clear();
            FoldingBuilder out = new FoldingBuilder(block);
            for (Instruction instruction : old) {
                if ((instruction.op() == Op.COPY || instruction.op() == Op.FILL) && pass.expand(out, instruction)) {
                    changed = true;
                } else {
                    block.adopt(instruction);
                }
            }
        }
        return changed;
    }

    private static @Nullable Variable privateRoot(Value pointer) {
        return FoldingBuilder.root(pointer) instanceof Variable variable && variable.space() == Space.PRIVATE
                ? variable
                : null;
    }

    private boolean expand(FoldingBuilder out, Instruction instruction) {
        Value target = instruction.operand(0);
        Value source = instruction.operand(1);
        Variable variable = privateRoot(target) instanceof Variable own ? own : privateRoot(source);
        if (variable == null
                || !(instruction.operand(2) instanceof Constant length)
                || (instruction.op() == Op.FILL && !(source instanceof Constant))) {
            return false;
        }
        int usual = widths.getOrDefault(variable, widths.getOrDefault(privateRoot(source), Integer.BYTES));
        int size = (int) Long.lowestOneBit(length.bits() | usual);
        if (Long.compareUnsigned(length.bits(), (long) MOST_ELEMENTS * size) > 0) {
            return false;
        }

        out.at(instruction.location());
        Element element = SplitAggregates.unsigned(size);
        int count = (int) length.bits() / size;
        // All loads come first, since the two may overlap.
        List<List<Value>> runs = new ArrayList<>();
        for (int first = 0; first < count; first += MOST_IN_ONE_ACCESS) {
            int some = Math.min(count - first, MOST_IN_ONE_ACCESS);
            runs.add(
                    instruction.op() == Op.FILL
                            ? Collections.nCopies(some, repeated(element, (Constant) source))
                            : out.load(access(element, some, source), moved(out, source, first * size)));
        }
        for (int i = 0; i < runs.size(); i++) {
            List<Value> run = runs.get(i);
            out.store(access(element, run.size(), target), moved(out, target, i * MOST_IN_ONE_ACCESS * size), run);
        }
        return true;
    }

    private static Value repeated(Element element, Constant value) {
        return new Constant(
                element.type(), (value.bits() & 0xff) * (0x0101010101010101L >>> -(Byte.SIZE * element.size())));
    }

    private static Detail.Access access(Element element, int count, Value pointer) {
        Space space = FoldingBuilder.root(pointer) instanceof Variable variable ? variable.space() : Space.GENERIC;
        return new Detail.Access(element, count, space, 1, false);
    }

    private static Value moved(FoldingBuilder out, Value pointer, int bytes) {
        return out.apply(Op.OFFSET, pointer, Constant.i64(bytes));
    }
}
