package dev.cruller.backend.analysis;

import dev.cruller.ir.Block;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The order, predecessors, dominators and loops of a function. It is stale once an edge changes. */
public final class Graph {
    /** An edge, and the block that it leaves. */
    public record Incoming(Block source, Edge edge) {}

    private final List<Block> order = new ArrayList<>();
    private final int[] position;
    private final List<List<Incoming>> incoming = new ArrayList<>();
    private final int[] dominator;
    private final int[] firstDominated;
    private final int[] dominatedCount;
    private final @Nullable Loop[] innermost;
    private final List<Loop> loops = new ArrayList<>();
    private boolean reducible = true;
    private @Nullable List<List<Block>> frontiers;

    public Graph(Function function) {
        position = new int[function.blockCount()];
        sort(function.entry());
        for (int i = 0; i < order.size(); i++) {
            incoming.add(new ArrayList<>(2));
        }
        for (Block block : order) {
            for (Edge edge : block.terminator().edges()) {
                incoming(edge.target()).add(new Incoming(block, edge));
            }
        }
        dominator = new int[order.size()];
        firstDominated = new int[order.size()];
        dominatedCount = new int[order.size()];
        innermost = new Loop[order.size()];
        findDominators();
        numberDominatorTree();
        findLoops();
    }

    /** The reachable blocks, each before its successors except along edges that close a cycle. */
    public List<Block> order() {
        return order;
    }

    /** The index in {@link #order}. */
    public int position(Block block) {
        return position[block.id()];
    }

    public List<Incoming> incoming(Block block) {
        return incoming.get(position(block));
    }

    /** The immediate dominator; the entry is its own. */
    public Block dominator(Block block) {
        return order.get(dominator[position(block)]);
    }

    public boolean dominates(Block above, Block below) {
        int distance = firstDominated[position(below)] - firstDominated[position(above)];
        return distance >= 0 && distance < dominatedCount[position(above)];
    }

    /** Whether every cycle has one way in. The loops mean something only if so. */
    public boolean isReducible() {
        return reducible;
    }

    /** Inner loops come before the loops around them. */
    public List<Loop> loops() {
        return loops;
    }

    public @Nullable Loop loopOf(Block block) {
        return innermost[position(block)];
    }

    public @Nullable Loop loopHeadedBy(Block block) {
        Loop loop = loopOf(block);
        return loop != null && loop.header() == block ? loop : null;
    }

    public boolean contains(Loop loop, Block block) {
        for (Loop around = loopOf(block); around != null; around = around.parent()) {
            if (around == loop) {
                return true;
            }
        }
        return false;
    }

    /** The blocks where paths from this one first meet paths that avoid it. */
    public List<Block> frontier(Block block) {
        if (frontiers == null) {
            frontiers = findFrontiers();
        }
        return frontiers.get(position(block));
    }

    private void sort(Block entry) {
        int[] nextEdge = new int[position.length];
        boolean[] seen = new boolean[position.length];
        Deque<Block> path = new ArrayDeque<>();
        path.push(entry);
        seen[entry.id()] = true;
        while (!path.isEmpty()) {
            Block block = path.element();
            List<Edge> edges = block.terminator().edges();
            if (nextEdge[block.id()] == edges.size()) {
                order.add(path.pop());
                continue;
            }
            // The last edge first, so that the order follows the source.
            Block next = edges.get(edges.size() - ++nextEdge[block.id()]).target();
            if (!seen[next.id()]) {
                seen[next.id()] = true;
                path.push(next);
            }
        }
        Collections.reverse(order);
        for (int i = 0; i < order.size(); i++) {
            position[order.get(i).id()] = i;
        }
    }

    private void findDominators() {
        Arrays.fill(dominator, 1, dominator.length, -1);
        int[] passedIn = new int[order.size()];
        int search = 0;
        boolean changed = true;
        while (changed) {
            changed = false;
            for (int i = 1; i < order.size(); i++) {
                int common = commonDominator(incoming.get(i), passedIn, ++search);
                changed |= dominator[i] != common;
                dominator[i] = common;
            }
        }
    }

    /** A walk up the tree stops at a block that this search has passed, so that a join of many edges takes linear time. */
    private int commonDominator(List<Incoming> edges, int[] passedIn, int search) {
        int common = -1;
        for (Incoming in : edges) {
            int runner = position(in.source());
            if (dominator[runner] < 0) {
                continue;
            }
            common = common < 0 ? runner : common;
            while (runner != common && passedIn[runner] != search) {
                if (runner > common) {
                    passedIn[runner] = search;
                    runner = dominator[runner];
                } else {
                    passedIn[common] = search;
                    common = dominator[common];
                }
            }
        }
        return common;
    }

    private void numberDominatorTree() {
        Arrays.fill(dominatedCount, 1);
        for (int i = order.size() - 1; i > 0; i--) {
            dominatedCount[dominator[i]] += dominatedCount[i];
        }
        int[] taken = new int[order.size()];
        for (int i = 1; i < order.size(); i++) {
            firstDominated[i] = firstDominated[dominator[i]] + 1 + taken[dominator[i]];
            taken[dominator[i]] += dominatedCount[i];
        }
    }

    private void findLoops() {
        for (Block header : order.reversed()) {
            Deque<Block> pending = new ArrayDeque<>();
            for (Incoming in : incoming(header)) {
                if (dominates(header, in.source())) {
                    pending.push(in.source());
                } else if (position(in.source()) >= position(header)) {
                    reducible = false;
                }
            }
            if (!pending.isEmpty()) {
                loops.add(collectLoop(header, pending));
            }
        }
        for (Block block : order) {
            for (Loop loop = loopOf(block); loop != null; loop = loop.parent()) {
                loop.blocks().add(block);
            }
        }
    }

    private Loop collectLoop(Block header, Deque<Block> pending) {
        Loop loop = new Loop(header);
        innermost[position(header)] = loop;
        while (!pending.isEmpty()) {
            Block block = pending.pop();
            Loop inner = loopOf(block);
            if (inner == null) {
                innermost[position(block)] = loop;
            } else if (inner.outermost() == loop) {
                continue;
            } else {
                block = inner.outermost().header();
                inner.outermost().nestIn(loop);
            }
            for (Incoming in : incoming(block)) {
                pending.push(in.source());
            }
        }
        return loop;
    }

    private List<List<Block>> findFrontiers() {
        List<List<Block>> result = new ArrayList<>();
        for (int i = 0; i < order.size(); i++) {
            result.add(new ArrayList<>());
        }
        for (int i = 1; i < order.size(); i++) {
            for (Incoming in : incoming.get(i)) {
                for (int runner = position(in.source()); runner != dominator[i]; runner = dominator[runner]) {
                    List<Block> frontier = result.get(runner);
                    if (!frontier.isEmpty() && frontier.getLast() == order.get(i)) {
                        break;
                    }
                    frontier.add(order.get(i));
                }
            }
        }
        return result;
    }
}
