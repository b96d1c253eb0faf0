package dev.cruller.backend.instrument;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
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
    private final Map<Block, Set<AccessedBytes>> atEnd = new HashMap<>();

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
                Set<AccessedBytes> written = analysis.atStart(graph, block);
                block.instructions().forEach(instruction -> analysis.note(instruction, written));
                changed |= !written.equals(analysis.atEnd.put(block, written));
            }
        }
        return analysis.reads;
    }

    private Set<AccessedBytes> atStart(Graph graph, Block block) {
        Set<AccessedBytes> common = null;
        for (Graph.Incoming in : graph.incoming(block)) {
            if (atEnd.get(in.source()) instanceof Set<AccessedBytes> written) {
                if (common == null) {
                    common = new HashSet<>(written);
                } else {
                    common.retainAll(written);
                }
            }
        }
        return common == null ? new HashSet<>() : common;
    }

    private void note(Instruction instruction, Set<AccessedBytes> written) {
        if (mayOrder(instruction)) {
            written.clear();
        } else {
            if (AccessedBytes.read(instruction, objects) instanceof AccessedBytes read && written.contains(read)) {
                reads.add(instruction);
            }
            if (AccessedBytes.written(instruction, objects) instanceof AccessedBytes write
                    && write.space() == Space.LOCAL) {
                written.add(write);
            }
        }
    }

    private boolean mayOrder(Instruction instruction) {
        if (instruction.op() == Op.BARRIER) {
            return !instruction.operand(0).equals(Constant.i32(0));
        }
        return switch (instruction.op()) {
            case ATOMIC, FENCE, START_COPY, END_COPY, AWAIT_COPY -> true;
            default -> instruction.detail() instanceof Detail.Callee(Function callee) && callees.contains(callee);
        };
    }
}
