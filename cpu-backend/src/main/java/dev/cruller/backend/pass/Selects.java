package dev.cruller.backend.pass;

import dev.cruller.backend.flow.Graph;
import dev.cruller.frontend.ir.Block;
import dev.cruller.frontend.ir.Edge;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Terminator;
import dev.cruller.frontend.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Turns a branch whose arms only compute a few values into selects, which need neither masks nor a join. */
final class Selects {
    private static final int MOST_INSTRUCTIONS = 6;
    private static final int MOST_SELECTS = 4;

    /** The blocks that only one arm of a branch runs, and the edge on which it leaves them. */
    private record Arm(List<Edge> inner, Edge out, int size) {}

    private final int[] edgesIn;
    private final Replacements replacements;

    private Selects(Function function) {
        edgesIn = new int[function.blockCount()];
        replacements = new Replacements(function);
    }

    static Function run(Function function) {
        Graph graph = new Graph(function);
        Selects pass = new Selects(function);
        for (Block block : graph.order()) {
            pass.edgesIn[block.id()] = graph.incoming(block).size();
        }
        // Inner branches first, so that nested conditional expressions collapse in one run.
        for (Block block : graph.order().reversed()) {
            if (block.terminator() instanceof Terminator.Branch branch) {
                pass.convert(block, branch);
            }
        }
        pass.replacements.applyTo(graph.order());
        return Cleanup.run(function);
    }

    private Arm follow(Edge start) {
        List<Edge> inner = new ArrayList<>();
        Edge edge = start;
        int size = 0;
        while (size <= MOST_INSTRUCTIONS
                && edgesIn[edge.target().id()] == 1
                && edge.target().terminator() instanceof Terminator.Jump jump) {
            for (Instruction instruction : edge.target().instructions()) {
                size += instruction.op().isCheap() ? 1 : MOST_INSTRUCTIONS + 1;
            }
            inner.add(edge);
            edge = jump.edge();
        }
        return new Arm(inner, edge, size);
    }

    private void convert(Block block, Terminator.Branch branch) {
        Arm ifTrue = follow(branch.ifTrue());
        Arm ifFalse = follow(branch.ifFalse());
        Block join = ifTrue.out().target();
        if (join != ifFalse.out().target()
                || ifTrue.size() + ifFalse.size() > MOST_INSTRUCTIONS
                || join.parameters().size() > MOST_SELECTS) {
            return;
        }
        absorb(block, ifTrue);
        absorb(block, ifFalse);
        Folder out = new Folder(block);
        out.at(branch.location());
        List<Value> arguments = new ArrayList<>();
        for (int i = 0; i < join.parameters().size(); i++) {
            arguments.add(out.apply(
                    Op.SELECT,
                    branch.condition(),
                    ifTrue.out().arguments().get(i),
                    ifFalse.out().arguments().get(i)));
        }
        out.jump(new Edge(join, arguments));
        edgesIn[join.id()]--;
    }

    private void absorb(Block block, Arm arm) {
        for (Edge edge : arm.inner()) {
            Block inner = edge.target();
            for (int i = 0; i < edge.arguments().size(); i++) {
                replacements.put(inner.parameters().get(i), edge.arguments().get(i));
            }
            inner.instructions().forEach(block::adopt);
            inner.instructions().clear();
        }
    }
}
