package dev.cruller.spirv.restore;

import dev.cruller.ir.Block;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The blocks that a start reaches, in reverse post-order: each comes after all that dominate it. */
public final class BlockOrder {
    private BlockOrder() {}

    public static List<Block> of(Function function) {
        return of(
                function.entry(),
                block -> block.terminator().edges().stream().map(Edge::target).toList());
    }

    public static <B> List<B> of(B start, java.util.function.Function<B, List<B>> successors) {
        List<B> order = new ArrayList<>();
        Set<B> seen = new HashSet<>(List.of(start));
        Deque<Map.Entry<B, Iterator<B>>> path = new ArrayDeque<>();
        path.push(Map.entry(start, successors.apply(start).reversed().iterator()));
        while (!path.isEmpty()) {
            Iterator<B> rest = path.element().getValue();
            if (!rest.hasNext()) {
                order.add(path.pop().getKey());
                continue;
            }
            B next = rest.next();
            if (seen.add(next)) {
                path.push(Map.entry(next, successors.apply(next).reversed().iterator()));
            }
        }
        return order.reversed();
    }
}
