package dev.cruller.runtime.checking;

import static dev.cruller.runtime.Cl.CL_COMMAND_BARRIER;
import static dev.cruller.runtime.Cl.CL_COMPLETE;

import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.scheduling.BufferPart;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClQueue;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which commands of a context come before which, and which of them the host knows to have ended.
 *
 * <p>One command comes before another if wait lists and queues lead from it to the other, or if the host had seen it end
 * before it enqueued the other or completed a user event that the other follows. All the host's threads count as one, so
 * that their own locks need not be understood. The lock of {@link CommandChecks} guards it.
 */
final class CommandGraph {
    /** Whether one command follows another is known only if they are less far apart than this. */
    static final int WINDOW = 1024;

    private static final BigInteger WINDOW_MASK =
            BigInteger.ONE.shiftLeft(WINDOW).subtract(BigInteger.ONE);

    /** A host may never wait for a queue. Past this many ended commands, the oldest counts as seen. */
    private static final int MOST_UNSEEN = 4 * WINDOW;

    private static final long NEVER = Long.MAX_VALUE;

    private final Map<ClEvent, Node> unseen = new HashMap<>();
    private final SequencedSet<Node> unended = new LinkedHashSet<>();
    private final SequencedSet<Node> endedUnseen = new LinkedHashSet<>();
    private final Map<ClEvent, Gate> userEvents = new HashMap<>();
    private final Map<ClQueue, Lane> lanes = new HashMap<>();

    /** How many commands have been enqueued. It is also the host's clock. */
    private long count;

    /** Something that commands wait for. */
    static class Gate {
        /** What the host had seen by this time comes before. */
        long hostTime;
    }

    /** The commands of one queue. */
    private static final class Lane {
        /** What new commands follow: the last command if the queue is in order, or else the last barrier. */
        @Nullable
        Node fence;

        /** The unseen commands that no later one of the queue follows by the queue's own order. */
        final Set<Node> frontier = new LinkedHashSet<>();

        final Set<Node> unseen = new LinkedHashSet<>();

        /** The host's time at its last flush, and up to which it has waited for all. */
        long flushed;

        long awaited;
    }

    static final class Node extends Gate {
        final TrackedCommand command;
        final long number;
        final Thread thread = Thread.currentThread();

        /** The number of the first command that was enqueued after the host saw this one end. */
        long seenAt = NEVER;

        /** Whether a user event or the host's own code held it back when it was enqueued. */
        boolean waitsForHost;

        private final Lane lane;
        private List<Gate> waits = new ArrayList<>();

        /** The last command of each queue that this needs and that had not been flushed when this was enqueued. */
        private final Map<Lane, Node> unflushed = new HashMap<>(2);

        /** Bit i is set if this follows the command that was enqueued i before it. */
        private BigInteger followed = BigInteger.ONE;

        private boolean ended;
        private boolean awaited;

        private Node(TrackedCommand command, long number, Lane lane) {
            this.command = command;
            this.number = number;
            this.lane = lane;
            this.hostTime = number;
            unflushed.put(lane, this);
        }

        private void follow(Node earlier) {
            waits.add(earlier);
            waitsForHost |=
                    !earlier.ended && (earlier.waitsForHost || earlier.command.work instanceof Command.HostCall);
            for (Node needed : earlier.unflushed.values()) {
                if (!needed.isFlushed()) {
                    unflushed.merge(needed.lane, needed, (a, b) -> a.number > b.number ? a : b);
                }
            }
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

        /** Whether the host is blocked until this has ended. */
        boolean isAwaited() {
            return awaited || number < lane.awaited;
        }

        private boolean isFlushed() {
            return number < lane.flushed;
        }

        /** Itself, or a command that it follows, whose queue has not been flushed since; null if there is none. */
        @Nullable
        Node firstUnflushed() {
            return isFlushed()
                    ? unflushed.values().stream()
                            .filter(needed -> !needed.isFlushed())
                            .findAny()
                            .orElse(null)
                    : this;
        }

        /** From now on all that it needs counts as flushed. */
        void assumeFlushed() {
            unflushed.forEach((queue, needed) -> queue.flushed = Math.max(queue.flushed, needed.number + 1));
        }
    }

    void add(ClQueue queue) {
        lanes.put(queue, new Lane());
    }

    void remove(ClQueue queue) {
        lanes.remove(queue);
    }

    Node enqueued(TrackedCommand command, List<ClEvent> waits) {
        ClQueue queue = Objects.requireNonNull(command.event.queue());
        Lane lane = laneOf(queue);
        Node node = new Node(command, count++, lane);
        for (ClEvent event : waits) {
            if (find(event) instanceof Node earlier) {
                node.follow(earlier);
            } else if (event.queue() == null && event.status() > CL_COMPLETE) {
                node.waits.add(userEvents.computeIfAbsent(event, _ -> new Gate()));
                node.waitsForHost = true;
            }
        }
        // A recorded command has only the order that it was recorded with, whatever queue it runs on.
        if (command.step() == null) {
            placeInQueue(node, queue, waits);
        }
        lane.unseen.add(node);
        unseen.put(command.event, node);
        unended.add(node);
        return node;
    }

    private static void placeInQueue(Node node, ClQueue queue, List<ClEvent> waits) {
        Lane lane = node.lane;
        TrackedCommand command = node.command;
        if (lane.fence != null) {
            node.follow(lane.fence);
        }
        if (queue.isInOrder()
                || (waits.isEmpty() && command.work instanceof Command.Marker && !command.isBufferEdge())) {
            lane.frontier.remove(lane.fence);
            lane.frontier.forEach(node::follow);
            lane.frontier.clear();
        }
        if (queue.isInOrder() || command.work.type() == CL_COMMAND_BARRIER) {
            lane.fence = node;
        }
        lane.frontier.add(node);
    }

    /** Null for a user event, and once the host has seen the command end. */
    @Nullable
    Node find(ClEvent event) {
        return unseen.get(event);
    }

    /** The unseen commands from which all the others of a queue can be reached. */
    Set<Node> frontier(ClQueue queue) {
        return laneOf(queue).frontier;
    }

    Stream<TrackedCommand> unseenCommands() {
        return Stream.concat(endedUnseen.stream(), unended.stream()).map(node -> node.command);
    }

    boolean isIdle() {
        return unended.isEmpty();
    }

    /** The number of the oldest command that has not ended, or of the next to come. */
    long oldestUnended() {
        return unended.isEmpty() ? count : unended.getFirst().number;
    }

    /** Whether a command could run beside another, which it cannot if the host waits for it on its only queue. */
    boolean mayOverlap(Node node) {
        return lanes.size() > 1
                || !node.isAwaited()
                || (node.command.step() instanceof BufferPart.Step step
                        && !step.buffer().queue().isInOrder())
                || node.lane.unseen.size() < unseen.size()
                || !Objects.requireNonNull(node.command.event.queue()).isInOrder();
    }

    void userEventEnding(ClEvent event) {
        if (userEvents.remove(event) instanceof Gate gate) {
            gate.hostTime = count;
        }
    }

    /** Gives the commands that count as seen from now on. */
    List<Node> ending(Node node) {
        node.ended = true;
        node.waits.forEach(gate -> node.hostTime = Math.max(node.hostTime, gate.hostTime));
        unended.remove(node);
        endedUnseen.add(node);
        return endedUnseen.size() > MOST_UNSEEN ? see(List.of(endedUnseen.getFirst())) : List.of();
    }

    void flushed(ClQueue queue) {
        // An event may outlive its queue.
        if (lanes.get(queue) instanceof Lane lane) {
            lane.flushed = count;
        }
    }

    void awaiting(Node node) {
        node.awaited = true;
        if (Objects.requireNonNull(node.command.event.queue()).isInOrder()) {
            node.lane.awaited = Math.max(node.lane.awaited, node.number);
        }
    }

    void awaiting(ClQueue queue) {
        laneOf(queue).awaited = count;
    }

    /** The host knows that a command has started or ended. Gives those that it has thereby seen end. */
    List<Node> seen(Node node) {
        return see(node.ended ? List.of(node) : node.waits);
    }

    List<Node> drained(ClQueue queue) {
        return see(laneOf(queue).unseen);
    }

    private List<Node> see(Collection<? extends Gate> last) {
        List<Node> seen = new ArrayList<>();
        for (Deque<Gate> left = new ArrayDeque<>(last); !left.isEmpty(); ) {
            if (left.pop() instanceof Node node && node.ended && node.seenAt == NEVER) {
                node.seenAt = count;
                left.addAll(node.waits);
                forget(node);
                seen.add(node);
            }
        }
        return seen;
    }

    private void forget(Node node) {
        node.waits = List.of();
        node.unflushed.clear();
        unseen.remove(node.command.event);
        endedUnseen.remove(node);
        node.lane.unseen.remove(node);
        node.lane.frontier.remove(node);
        if (node.equals(node.lane.fence)) {
            node.lane.fence = null;
        }
    }

    private Lane laneOf(ClQueue queue) {
        return Objects.requireNonNull(lanes.get(queue));
    }
}
