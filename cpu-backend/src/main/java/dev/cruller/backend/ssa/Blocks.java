package dev.cruller.backend.ssa;

import dev.cruller.ir.Block;
import dev.cruller.ir.Builder;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Location;
import dev.cruller.ir.Parameter;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Value;
import java.util.Collections;
import java.util.List;

/** Cuts blocks and edges in two. */
public final class Blocks {
    private Blocks() {}

    /** Moves the instructions from an index on, and the terminator, to a new block that the old one jumps to. */
    public static Block splitBefore(Block block, int index) {
        Block rest = block.function().addBlock();
        List<Instruction> moved =
                block.instructions().subList(index, block.instructions().size());
        moved.forEach(rest::adopt);
        moved.clear();
        rest.setTerminator(block.terminator());
        block.setTerminator(new Terminator.Jump(new Edge(rest), Location.NONE));
        return rest;
    }

    /** What {@link #insert} puts in. */
    public interface Insertion {
        Value emit(Builder out);
    }

    /** Emits instructions in the middle of a block. */
    public static Value insert(Block block, int index, Insertion insertion) {
        List<Instruction> instructions = block.instructions();
        int end = instructions.size();
        Value value = insertion.emit(new Builder(block));
        Collections.rotate(instructions.subList(index, instructions.size()), instructions.size() - end);
        return value;
    }

    /** Puts an empty block on an edge. The arguments move to the edge that leaves it. */
    static Block splitEdge(Edge edge, Location location) {
        Block middle = edge.target().function().addBlock();
        middle.setTerminator(new Terminator.Jump(new Edge(edge.target(), edge.arguments()), location));
        edge.setTarget(middle);
        edge.arguments().clear();
        return middle;
    }

    /** Leads several edges with one target through one new block. */
    static void funnel(List<Edge> edges, Location location) {
        Block target = edges.getFirst().target();
        Block middle = target.function().addBlock();
        for (Parameter parameter : target.parameters()) {
            middle.addParameter(parameter.type());
        }
        middle.setTerminator(new Terminator.Jump(new Edge(target, middle.parameters()), location));
        for (Edge edge : edges) {
            edge.setTarget(middle);
        }
    }
}
