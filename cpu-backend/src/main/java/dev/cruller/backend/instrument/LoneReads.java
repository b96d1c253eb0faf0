package dev.cruller.backend.instrument;

import dev.cruller.backend.check.Fenced;
import dev.cruller.backend.flow.Graph;
import dev.cruller.backend.flow.ObjectTable;
import dev.cruller.frontend.ir.Block;
import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Edge;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Space;
import dev.cruller.frontend.ir.Variable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Finds the reads of local memory that cannot race. The barriers for local memory cut a group's run into phases, and a
 * read is alone if no phase that may hold it may also hold a write of its object. A tile that is filled, then used,
 * costs nothing while it is used.
 */
final class LoneReads {
    private final ObjectTable objects;
    private final List<Function> callees;

    /** A phase is numbered by the barrier that starts it, and the first has number 0. */
    private final Map<Instruction, Integer> phases = new HashMap<>();

    private final Map<Block, BitSet> atEntry = new HashMap<>();
    private final Map<Instruction, BitSet> reads = new HashMap<>();
    private final Map<Variable, BitSet> writes = new HashMap<>();
    private final BitSet unknownWrites = new BitSet();
    private final BitSet allWrites = new BitSet();

    private LoneReads(List<Function> callees, ObjectTable objects) {
        this.callees = callees;
        this.objects = objects;
    }

    static Set<Instruction> of(Function kernel, List<Function> callees, ObjectTable objects) {
        LoneReads analysis = new LoneReads(callees, objects);
        List<Block> order = new Graph(kernel).order();
        analysis.atEntry(kernel.entry()).set(0);
        boolean changed = true;
        while (changed) {
            changed = false;
            for (Block block : order) {
                changed |= analysis.walk(block);
            }
        }
        analysis.reads.entrySet().removeIf(read -> analysis.meetsWrite(read.getKey(), read.getValue()));
        return analysis.reads.keySet();
    }

    private BitSet atEntry(Block block) {
        return atEntry.computeIfAbsent(block, _ -> new BitSet());
    }

    private boolean walk(Block block) {
        BitSet current = atEntry(block);
        for (Instruction instruction : block.instructions()) {
            if (instruction.detail() == Detail.Barrier.WORK_GROUP
                    && instruction.operand(0) instanceof Constant flags
                    && Fenced.LOCAL.isIn(flags.bits())) {
                phases.putIfAbsent(instruction, phases.size() + 1);
                current = new BitSet();
                current.set(Objects.requireNonNull(phases.get(instruction)));
            } else {
                note(instruction, current);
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

    private void note(Instruction instruction, BitSet current) {
        if (Reference.read(instruction, objects) instanceof Reference read && read.space() == Space.LOCAL) {
            reads.put(instruction, current);
        }
        Reference write = Reference.written(instruction, objects);
        if ((write != null && write.mayBe(Space.LOCAL))
                || (instruction.detail() instanceof Detail.Callee(Function callee) && callees.contains(callee))) {
            Variable known = write == null ? null : write.known();
            (known == null ? unknownWrites : writes.computeIfAbsent(known, _ -> new BitSet())).or(current);
            allWrites.or(current);
        }
    }

    private boolean meetsWrite(Instruction read, BitSet during) {
        Variable known = Objects.requireNonNull(Reference.read(read, objects)).known();

        return during.intersects(unknownWrites)
                || during.intersects(known == null ? allWrites : writes.getOrDefault(known, unknownWrites));
    }
}
