package dev.cruller.ir.text;

import dev.cruller.ir.Block;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import java.util.Arrays;
import java.util.List;

/** Which blocks are reachable, and which dominate which, by the method of Cooper, Harvey and Kennedy. */
public final class Dominance {
    private final List<Block> order;

    // The rest is indexed by a block's rank in reverse post-order, which is found by its id.
    private final int[] rank;
    private final int[] parent;
    private final int[] first;
    private final int[] size;

    /** Every reachable block must have a terminator, and belong to the function. */
    public Dominance(Function function, List<Block> reversePostOrder) {
        order = reversePostOrder;
        rank = new int[function.blockCount()];
        Arrays.fill(rank, -1);
        for (int i = 0; i < order.size(); i++) {
            rank[order.get(i).id()] = i;
        }
        parent = new int[order.size()];
        first = new int[order.size()];
        size = new int[order.size()];
        findParents();
        numberTree();
    }

    public boolean dominates(Block dominator, Block block) {
        int above = rank[dominator.id()];
        int below = first[rank[block.id()]];
        return above >= 0 && first[above] <= below && below < first[above] + size[above];
    }

    private void findParents() {
        Arrays.fill(parent, 1, parent.length, -1);
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int from = 0; from < order.size(); from++) {
                for (Edge edge : order.get(from).terminator().edges()) {
                    int to = rank[edge.target().id()];
                    int common = parent[to] < 0 ? from : commonAncestor(from, parent[to]);
                    changed |= common != parent[to];
                    parent[to] = common;
                }
            }
        }
    }

    private int commonAncestor(int left, int right) {
        int a = left;
        int b = right;
        while (a != b) {
            if (a > b) {
                a = parent[a];
            } else {
                b = parent[b];
            }
        }
        return a;
    }

    /** Gives each subtree a range of numbers. */
    private void numberTree() {
        Arrays.fill(size, 1);
        for (int i = size.length - 1; i > 0; i--) {
            size[parent[i]] += size[i];
        }
        int[] used = new int[size.length];
        for (int i = 1; i < size.length; i++) {
            first[i] = first[parent[i]] + 1 + used[parent[i]];
            used[parent[i]] += size[i];
        }
    }
}
