package dev.cruller.backend.instrument;

import dev.cruller.backend.flow.Graph;
import dev.cruller.backend.flow.ObjectTable;
import dev.cruller.frontend.ir.Block;
import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Space;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the reads of local memory that get back what the work-item has just written. Whatever races with one also races
 * with that write, so leaving them out lets all work-items store one value in a variable and use it.
 */
final class OwnReads {
    private final List<Function> callees;
    private final ObjectTable objects;
    private final Set<Instruction> reads = new HashSet<>();

    /** What is written on every path to the end of a block. */
    private final Map<Block, Set<Reference>> atEnd = new HashMap<>();

    private OwnReads(List<Function> callees, ObjectTable objects) {
        this.callees = callees;
        this.objects = objects;
    }

    static Set<Instruction> of(Function function, List<Function> callees, ObjectTable objects) {
        OwnReads analysis = new OwnReads(callees, objects);
        Graph graph = new Graph(function);
        boolean changed = true;
        while (changed) {
            changed = false;
            analysis.reads.clear();
            for (Block block : graph.order()) {
                Set<Reference> written = analysis.atStart(graph, block);
                block.instructions().forEach(instruction -> analysis.note(instruction, written));
                changed |= !written.equals(analysis.atEnd.put(block, written));
            }
        }
        return analysis.reads;
    }

    private Set<Reference> atStart(Graph graph, Block block) {
        Set<Reference> common = null;
        for (Graph.Incoming in : graph.incoming(block)) {
            if (atEnd.get(in.source()) instanceof Set<Reference> written) {
                if (common == null) {
                    common = new HashSet<>(written);
                } else {
                    common.retainAll(written);
                }
            }
        }
        return common == null ? new HashSet<>() : common;
    }

    private void note(Instruction instruction, Set<Reference> written) {
        if (mayOrder(instruction)) {
            written.clear();
        } else if (instruction.op() != Op.ATOMIC) {
            if (Reference.read(instruction, objects) instanceof Reference read && written.contains(read)) {
                reads.add(instruction);
            }
            if (Reference.written(instruction, objects) instanceof Reference write && write.space() == Space.LOCAL) {
                written.add(write);
            }
        }
    }

    private boolean mayOrder(Instruction instruction) {
        if (instruction.op() == Op.BARRIER) {
            return !instruction.operand(0).equals(Constant.i32(0));
        }
        return (Mark.of(instruction) instanceof Mark mark
                        && mark != Mark.BRANCH
                        && mark != Mark.DECLARE
                        && mark != Mark.UNSET)
                || (instruction.detail() instanceof Detail.Callee(Function callee) && callees.contains(callee));
    }
}
