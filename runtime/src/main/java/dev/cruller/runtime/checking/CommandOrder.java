package dev.cruller.runtime.checking;

import dev.cruller.runtime.checking.CommandGraph.Node;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/**
 * Finds commands of one context that use the same bytes and could have run in either order. What is found does not depend
 * on the order in which they did run. The lock of {@link CommandChecks} guards it.
 */
final class CommandOrder {
    private static final long MOST_WEIGHT = Runtime.getRuntime().maxMemory() / 8;

    /** The commands that used memory, in the order of their ends, while one may yet run that does not follow them. */
    private final Deque<Node> ended = new ArrayDeque<>();

    private long weight;
    private long steps;

    /** Gives the clashes of a command with those that ended before it. */
    List<Clash> ending(Node node) {
        if (node.command.accesses.isEmpty()) {
            return List.of();
        }
        List<Clash> clashes = new ArrayList<>();
        for (Node other : ended) {
            if (other.seenAt > node.hostTime && !node.follows(other)) {
                compare(
                        (node.number > other.number ? node : other).command,
                        (node.number > other.number ? other : node).command,
                        clashes);
            }
        }
        ended.add(node);
        weight += weightOf(node);
        while (ended.size() > CommandGraph.WINDOW || (weight > MOST_WEIGHT && ended.size() > 1)) {
            forget(ended.removeFirst());
        }
        return clashes;
    }

    private void compare(TrackedCommand later, TrackedCommand earlier, List<Clash> clashes) {
        for (MemoryUse access : later.accesses) {
            for (MemoryUse other : earlier.accesses) {
                steps += access.stepsWith(other);
            }
        }
        if (Clash.between(later, later.accesses, earlier, earlier.accesses) instanceof Clash clash) {
            clashes.add(clash);
        }
    }

    /** The work of all comparisons so far, by which a test can tell how it grows. */
    long steps() {
        return steps;
    }

    /** Keeps the next owner of an address from clashing with the last. */
    void freeing(MemorySegment bytes) {
        for (Node node : ended) {
            weight -= weightOf(node);
            node.command.accesses.removeIf(access -> access.overlaps(bytes));
            weight += weightOf(node);
        }
    }

    /** Forgets the commands that the host had seen by a time before which all have ended. */
    void retire(long time) {
        for (Iterator<Node> nodes = ended.iterator(); nodes.hasNext(); ) {
            Node node = nodes.next();
            if (node.seenAt <= time) {
                nodes.remove();
                forget(node);
            }
        }
    }

    private void forget(Node node) {
        weight -= weightOf(node);
        node.command.accesses.clear();
    }

    private static long weightOf(Node node) {
        long sum = 0;
        for (MemoryUse access : node.command.accesses) {
            sum += access.weight();
        }
        return sum;
    }
}
