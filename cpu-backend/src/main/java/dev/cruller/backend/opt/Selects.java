package dev.cruller.backend.opt;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.ssa.Cleanup;
import dev.cruller.backend.ssa.Replacements;
import dev.cruller.ir.Block;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns a branch whose arms only compute a few values into selects, which need neither masks nor a join. The two
 * branches of a cheap {@code &&} or {@code ||} first become one.
 */
public final class Selects {
    private static final int MOST_INSTRUCTIONS = 6;
    private static final int MOST_SELECTS = 4;
    private static final int MOST_FUSED = 16;

    /** The blocks that only one arm of a branch runs, and the edge on which it leaves them. */
    private record Arm(List<Edge> inner, Edge out, int size) {}

    private final int[] edgesIn;
    private final Replacements replacements;

    private Selects(Function function) {
        edgesIn = new int[function.blockCount()];
        replacements = new Replacements(function);
    }

    /** Checks must see which operand of a condition decided it, and so need the two branches kept apart. */
    public static Function run(Function function, boolean fuses) {
        Graph graph = new Graph(function);
        Selects pass = new Selects(function);
        for (Block block : graph.order()) {
            pass.edgesIn[block.id()] = graph.incoming(block).size();
        }
        // Inner branches first, so that nested conditional expressions collapse in one run.
        for (Block block : graph.order().reversed()) {
            boolean fused = fuses;
            while (fused && block.terminator() instanceof Terminator.Branch branch) {
                fused = pass.fuse(graph, block, branch, true) || pass.fuse(graph, block, branch, false);
            }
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
            size += size(edge.target());
            inner.add(edge);
            edge = jump.edge();
        }
        return new Arm(inner, edge, size);
    }

    private static int size(Block block) {
        int size = 0;
        for (Instruction instruction : block.instructions()) {
            size += instruction.op().isCheap() ? 1 : MOST_FUSED + 1;
        }
        return size;
    }

    /** Fuses a branch with the next one, if the side given leads straight to where a side of that one does. */
    private boolean fuse(Graph graph, Block block, Terminator.Branch first, boolean side) {
        Arm shortCut = follow(side(first, side));
        Arm longWay = follow(side(first, !side));
        Block inner = longWay.out().target();
        Block common = shortCut.out().target();
        // The exits of a loop stay apart, since one of them may be uniform or tell the trip count.
        if (shortCut.size() > 0
                || edgesIn[inner.id()] != 1
                || !(inner.terminator() instanceof Terminator.Branch second)
                || longWay.size() + size(inner) > MOST_FUSED
                || graph.loopOf(common) != graph.loopOf(block)) {
            return false;
        }
        for (boolean secondSide : new boolean[] {true, false}) {
            Arm same = follow(side(second, secondSide));
            if (same.size() == 0
                    && same.out().target() == common
                    && same.out().arguments().equals(shortCut.out().arguments())) {
                longWay.inner().add(longWay.out());
                absorb(block, longWay);
                FoldingBuilder out = new FoldingBuilder(block);
                out.at(second.location());
                Value other = secondSide == side ? second.condition() : out.not(second.condition());
                Value both = out.apply(side ? Op.OR : Op.AND, first.condition(), other);
                Edge rest = side(second, !secondSide);
                out.branch(both, side ? first.ifTrue() : rest, side ? rest : first.ifFalse());
                edgesIn[common.id()]--;
                return true;
            }
        }
        return false;
    }

    private static Edge side(Terminator.Branch branch, boolean holds) {
        return holds ? branch.ifTrue() : branch.ifFalse();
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
        FoldingBuilder out = new FoldingBuilder(block);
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
