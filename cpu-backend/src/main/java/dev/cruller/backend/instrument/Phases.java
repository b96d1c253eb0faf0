package dev.cruller.backend.instrument;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.check.FencedMemory;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The barriers for local memory cut a group's run into phases, and accesses to it can race only within one. A phase is
 * numbered by the barrier that starts it, and the first has number 0.
 */
final class Phases {
    private final Map<Instruction, Integer> numbers = new HashMap<>();
    private final Map<Block, BitSet> atEntry = new HashMap<>();
    private final BitSet ofCalls = new BitSet();

    Phases(Graph kernel) {
        atEntry(kernel.order().getFirst()).set(0);
        boolean changed = true;
        while (changed) {
            changed = false;
            for (Block block : kernel.order()) {
                changed |= walk(block);
            }
        }
    }

    /** Those in which a block may start. */
    BitSet atEntry(Block block) {
        return atEntry.computeIfAbsent(block, _ -> new BitSet());
    }

    /** Those that follow an instruction, given those before it. */
    BitSet after(Instruction instruction, BitSet before) {
        if (instruction.detail() != Detail.Barrier.WORK_GROUP
                || !(instruction.operand(0) instanceof Constant flags)
                || !FencedMemory.LOCAL.isIn(flags.bits())) {
            return before;
        }
        numbers.putIfAbsent(instruction, numbers.size() + 1);
        BitSet next = new BitSet();
        next.set(Objects.requireNonNull(numbers.get(instruction)));
        return next;
    }

    /** Those in which a function that was not inlined may run. */
    BitSet ofCalls() {
        return ofCalls;
    }

    private boolean walk(Block block) {
        BitSet current = atEntry(block);
        for (Instruction instruction : block.instructions()) {
            current = after(instruction, current);
            if (instruction.op() == Op.CALL) {
                ofCalls.or(current);
            }
        }
        boolean changed = false;
        for (Edge edge : block.terminator().edges()) {
            BitSet next = atEntry(edge.target());
            int before = next.cardinality();
            next.or(current);
            changed |= next.cardinality() != before;
        }
        return changed;
    }
}
