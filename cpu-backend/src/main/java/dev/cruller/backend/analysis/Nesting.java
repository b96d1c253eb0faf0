package dev.cruller.backend.analysis;

import dev.cruller.ir.Block;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Terminator;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Builds the {@link Nest} of a canonical function from its dominator tree. What follows a loop stands outside it. */
public final class Nesting {
    private final Graph graph;
    private final List<List<Block>> joinsAfterBlock = new ArrayList<>();
    private final List<List<Block>> joinsAfterLoop = new ArrayList<>();
    private final BitSet joins = new BitSet();

    private Nesting(Graph graph) {
        this.graph = graph;
    }

    public static Nest of(Graph graph) {
        Nesting nesting = new Nesting(graph);
        for (Block block : graph.order()) {
            nesting.place(block);
        }
        return nesting.from(graph.order().getFirst());
    }

    private void place(Block block) {
        joinsAfterBlock.add(new ArrayList<>());
        joinsAfterLoop.add(new ArrayList<>());
        Block dominator = graph.dominator(block);
        Loop left = null;
        for (Loop loop = graph.loopOf(dominator); loop != null && !graph.contains(loop, block); loop = loop.parent()) {
            left = loop;
        }
        int forwardEdges = graph.incoming(block).size() - (graph.loopHeadedBy(block) == null ? 0 : 1);
        if (left != null) {
            joinsAfterLoop.get(graph.position(left.header())).add(block);
        } else if (forwardEdges > 1) {
            joinsAfterBlock.get(graph.position(dominator)).add(block);
        }
        joins.set(block.id(), left != null || forwardEdges > 1);
    }

    private Nest from(Block block) {
        int position = graph.position(block);
        Nest nest = new Nest.Straight(block, within(ending(block), joinsAfterBlock.get(position)));
        Loop loop = graph.loopHeadedBy(block);
        return loop == null ? nest : within(new Nest.Cycle(loop, nest), joinsAfterLoop.get(position));
    }

    private Nest within(Nest inner, List<Block> following) {
        Nest nest = inner;
        for (Block join : following) {
            nest = new Nest.Scope(nest, join, from(join));
        }
        return nest;
    }

    private Nest ending(Block block) {
        return switch (block.terminator()) {
            case Terminator.Jump jump -> along(block, jump.edge());
            case Terminator.Branch branch ->
                new Nest.If(branch.condition(), along(block, branch.ifTrue()), along(block, branch.ifFalse()));
            case Terminator.Return _, Terminator.Trap _ -> new Nest.End(block.terminator());
        };
    }

    private Nest along(Block source, Edge edge) {
        Block target = edge.target();
        return joins.get(target.id()) || graph.position(target) <= graph.position(source)
                ? new Nest.Goto(edge)
                : new Nest.Enter(edge, from(target));
    }
}
