package dev.cruller.runtime.watch;

import static dev.cruller.runtime.Cl.CL_COMMAND_BARRIER;
import static dev.cruller.runtime.Cl.CL_COMMAND_MARKER;
import static dev.cruller.runtime.Cl.CL_COMPLETE;

import dev.cruller.runtime.ClEvent;
import dev.cruller.runtime.ClQueue;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds commands of one context that use the same bytes and could have run in either order.
 *
 * <p>One command comes before another if wait lists and queues lead from it to the other, or if the host had seen it end
 * before it enqueued the other or completed a user event that the other follows. All the host's threads count as one, so
 * that their own locks need not be understood. What is found does not depend on the order in which commands did run.
 */
final class CommandOrder {
    /** Commands that are further apart than this are not compared. */
    private static final int WINDOW = 1024;

    private static final BigInteger WINDOW_MASK =
            BigInteger.ONE.shiftLeft(WINDOW).subtract(BigInteger.ONE);
    private static final long MOST_WEIGHT = Runtime.getRuntime().maxMemory() / 8;
    private static final long NEVER = Long.MAX_VALUE;

    private final SequencedMap<ClEvent, Node> unended = new LinkedHashMap<>();

    /** In the order of their ends, while a command may yet run that does not follow them. */
    private final SequencedMap<ClEvent, Node> ended = new LinkedHashMap<>();

    private final Map<ClEvent, Gate> userEvents = new HashMap<>();

    /** What a queue's new commands follow: its last command if it is in order, or else its last barrier. */
    private final Map<ClQueue, Node> fences = new HashMap<>();

    /** How many commands have been enqueued. It is also the host's clock. */
    private long count;

    private long awaitedCount;
    private long weight;
    private int queues;

    /** Something that commands wait for. */
    private static class Gate {
        /** What the host had seen by this time comes before. */
        long hostTime;
    }

    private static final class Node extends Gate {
        final Command command;
        final long number;
        List<Gate> waits = new ArrayList<>();

        /** Bit i is set if this follows the command that was enqueued i before it. */
        BigInteger followed = BigInteger.ONE;

        /** The number of the first command that was enqueued after the host saw this one end. */
        long seenAt = NEVER;

        Node(Command command, long number) {
            this.command = command;
            this.number = number;
            this.hostTime = number;
        }

        void follow(Node earlier) {
            waits.add(earlier);
            if (number - earlier.number < WINDOW) {
                followed = followed.or(earlier.followed.shiftLeft((int) (number - earlier.number)))
                        .and(WINDOW_MASK);
            }
        }

        /** Also true of itself, and of a command that is too far away to tell. */
        boolean follows(Node other) {
            long distance = number - other.number;
            return Math.abs(distance) >= WINDOW || (distance >= 0 && followed.testBit((int) distance));
        }

        void learnFromWaits() {
            waits.forEach(gate -> hostTime = Math.max(hostTime, gate.hostTime));
        }
    }

    synchronized void countQueue() {
        queues++;
    }

    synchronized void enqueued(Command command, List<ClEvent> waits) {
        Node node = new Node(command, count++);
        for (ClEvent event : waits) {
            if (find(event) instanceof Node earlier) {
                node.follow(earlier);
            } else if (event.queue() == null && event.status() > CL_COMPLETE) {
                node.waits.add(userEvents.computeIfAbsent(event, _ -> new Gate()));
            }
        }
        ClQueue queue = Objects.requireNonNull(command.event.queue());
        if (fences.get(queue) instanceof Node fence) {
            node.follow(fence);
        }
        boolean barrier = command.event.type() == CL_COMMAND_BARRIER;
        if (!queue.isInOrder() && waits.isEmpty() && (barrier || command.event.type() == CL_COMMAND_MARKER)) {
            Stream.concat(ended.values().stream(), unended.values().stream())
                    .filter(earlier -> queue.equals(earlier.command.event.queue()))
                    .forEach(node::follow);
        }
        if (barrier || queue.isInOrder()) {
            fences.put(queue, node);
        }
        unended.put(command.event, node);
    }

    /** Whether a command that starts now could clash with any, which it cannot if the host waits on its only queue. */
    synchronized boolean mayClash(ClEvent command) {
        return queues > 1
                || !Objects.requireNonNull(command.queue()).isInOrder()
                || Objects.requireNonNull(unended.get(command)).number >= awaitedCount;
    }

    /** A command runs the host's own code, which therefore knows that all before it has ended. */
    synchronized void runsHostCode(ClEvent command) {
        seeAllBefore(unended.get(command));
    }

    /** Gives the clashes of a command or a user event with those that ended before it. */
    synchronized List<Clash> ending(ClEvent event) {
        if (userEvents.remove(event) instanceof Gate gate) {
            gate.hostTime = count;
        }
        Node node = unended.remove(event);
        if (node == null) {
            return List.of();
        }
        node.learnFromWaits();
        node.waits = List.of();
        List<Clash> clashes = node.command.accesses.isEmpty() ? List.of() : clashesOf(node);
        ended.put(event, node);
        weight += weightOf(node);
        while (ended.size() > WINDOW || (weight > MOST_WEIGHT && ended.size() > 1)) {
            forget(ended.pollFirstEntry().getValue());
        }
        return clashes;
    }

    private List<Clash> clashesOf(Node node) {
        List<Clash> clashes = new ArrayList<>();
        for (Node other : ended.values()) {
            if (other.seenAt > node.hostTime && !node.follows(other)) {
                Command later = (node.number > other.number ? node : other).command;
                Command earlier = (node.number > other.number ? other : node).command;
                if (Clash.between(later, later.accesses, earlier, earlier.accesses) instanceof Clash clash) {
                    clashes.add(clash);
                }
            }
        }
        return clashes;
    }

    synchronized void awaiting(@Nullable ClEvent event) {
        long reached = event == null ? count : unended.get(event) instanceof Node node ? node.number + 1 : 0;
        awaitedCount = Math.max(awaitedCount, reached);
    }

    synchronized void seen(ClEvent event) {
        seeAllBefore(ended.get(event));
        retire();
    }

    synchronized void drained(ClQueue queue) {
        for (Node node : ended.sequencedValues().reversed()) {
            if (node.seenAt == NEVER && queue.equals(node.command.event.queue())) {
                seeAllBefore(node);
            }
        }
        retire();
    }

    /** Keeps the next owner of an address from clashing with the last. */
    synchronized void freeing(MemorySegment bytes) {
        for (Node node : ended.values()) {
            weight -= weightOf(node);
            node.command.accesses.removeIf(access -> access.overlaps(bytes));
            weight += weightOf(node);
        }
    }

    /** A command that was given some bytes, and that the host has not seen end. */
    synchronized @Nullable Command unseenUserOf(MemorySegment bytes) {
        return Stream.concat(ended.values().stream(), unended.values().stream())
                .filter(node -> node.seenAt == NEVER && node.command.wasGiven(bytes))
                .map(node -> node.command)
                .findFirst()
                .orElse(null);
    }

    private @Nullable Node find(ClEvent event) {
        return unended.getOrDefault(event, ended.get(event));
    }

    private void seeAllBefore(@Nullable Node last) {
        if (last == null) {
            return;
        }
        for (Node node : ended.values()) {
            if (node.seenAt == NEVER && last.follows(node)) {
                node.seenAt = count;
            }
        }
    }

    /** Forgets the commands that every command, present or future, follows. */
    private void retire() {
        long oldest = unended.isEmpty() ? count : unended.firstEntry().getValue().number;
        for (Iterator<Node> nodes = ended.values().iterator(); nodes.hasNext(); ) {
            Node node = nodes.next();
            if (node.seenAt <= oldest) {
                nodes.remove();
                forget(node);
            }
        }
    }

    private void forget(Node node) {
        weight -= weightOf(node);
        fences.remove(node.command.event.queue(), node);
    }

    private static long weightOf(Node node) {
        long sum = 0;
        for (Access access : node.command.accesses) {
            sum += access.weight();
        }
        return sum;
    }
}
