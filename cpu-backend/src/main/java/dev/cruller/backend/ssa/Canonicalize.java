package dev.cruller.backend.ssa;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.Loop;
import dev.cruller.ir.Block;
import dev.cruller.ir.Builder;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import dev.cruller.ir.Location;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Brings a reducible function into the form that nesting, unrolling and masking rely on. It has at most one return. A
 * loop has one edge in and one back edge, and each edge out leads to a block of its own. Values leave a loop only as
 * parameters of those blocks, since work-items that leave at different times take different values with them.
 */
public final class Canonicalize {
    private Canonicalize() {}

    /** Works in place. {@link Cleanup} undoes it. */
    public static Graph run(Function function) {
        joinReturns(function);
        Graph graph = new Graph(function);
        if (graph.loops().isEmpty()) {
            return graph;
        }
        for (Loop loop : graph.loops()) {
            funnel(graph, loop, true);
            funnel(graph, loop, false);
        }
        splitExits(new Graph(function));
        graph = new Graph(function);
        boolean open = true;
        while (open) {
            open = closeLoops(graph);
        }
        return graph;
    }

    private static void joinReturns(Function function) {
        List<Block> returning = new ArrayList<>();
        for (Block block : function.blocks()) {
            if (block.terminator() instanceof Terminator.Return) {
                returning.add(block);
            }
        }
        if (returning.size() < 2) {
            return;
        }
        Block exit = function.addBlock();
        function.results().forEach(exit::addParameter);
        new Builder(exit).leave(exit.parameters());
        for (Block block : returning) {
            Terminator.Return old = (Terminator.Return) block.terminator();
            block.setTerminator(new Terminator.Jump(new Edge(exit, old.values()), old.location()));
        }
    }

    private static void funnel(Graph graph, Loop loop, boolean backward) {
        List<Edge> edges = new ArrayList<>();
        Location location = Location.NONE;
        for (Graph.Incoming in : graph.incoming(loop.header())) {
            if (graph.contains(loop, in.source()) == backward) {
                edges.add(in.edge());
                location = in.source().terminator().location();
            }
        }
        // The latch is always new, so that it belongs to no inner loop and has no other successor.
        if (edges.size() > 1) {
            Blocks.funnel(edges, location);
        } else if (backward) {
            Blocks.splitEdge(edges.getFirst(), location);
        }
    }

    private static void splitExits(Graph graph) {
        for (Block block : graph.order()) {
            Loop loop = graph.loopOf(block);
            for (Edge edge : block.terminator().edges()) {
                if (loop != null && !graph.contains(loop, edge.target())) {
                    Blocks.splitEdge(edge, block.terminator().location());
                }
            }
        }
    }

    /** Passes each value out of its innermost loop. The new parameters may in turn have to leave an outer one. */
    private static boolean closeLoops(Graph graph) {
        Map<Value, ReachingValues> escaping = new HashMap<>();
        List<Definition> found = new ArrayList<>();
        for (Block block : graph.order()) {
            Uses.forEach(block, value -> {
                if (value instanceof Definition definition
                        && graph.loopOf(definition.block()) instanceof Loop loop
                        && !graph.contains(loop, block)
                        && escaping.putIfAbsent(value, new ReachingValues(graph, value.type())) == null) {
                    found.add(definition);
                }
            });
        }
        for (Definition value : found) {
            passOut(graph, value, Objects.requireNonNull(escaping.get(value)));
        }
        if (!found.isEmpty()) {
            ReachingValues.rewrite(graph, escaping);
        }
        return !found.isEmpty();
    }

    private static void passOut(Graph graph, Definition value, ReachingValues reaching) {
        Loop loop = Objects.requireNonNull(graph.loopOf(value.block()));
        reaching.assign(value.block(), value);
        for (Block block : loop.blocks()) {
            for (Edge edge : block.terminator().edges()) {
                if (!graph.contains(loop, edge.target()) && graph.dominates(value.block(), block)) {
                    edge.arguments().add(value);
                    reaching.assign(edge.target(), edge.target().addParameter(value.type()));
                }
            }
        }
    }
}
