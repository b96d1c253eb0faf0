package dev.cruller.runtime.family;

import dev.cruller.backend.launch.FamilyHistory;
import dev.cruller.backend.launch.Precedence;
import dev.cruller.runtime.command.ChildLaunch;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.objects.QueueHandle;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Decides which command of a family runs next. A kernel's children run before its younger siblings, which keeps the queues
 * short. The lock of the {@link Family} guards it.
 */
final class FamilySchedule {
    /** Each level holds on to its parent until it completes, so a chain with no end would fill the heap. */
    static final int MOST_DEPTH = 100_000;

    private final FamilyHistory history;
    private final @Nullable SplittableRandom shuffle;
    private final Map<QueueHandle, Long> bytesInUse = new HashMap<>();
    private final Deque<DeviceEvent> ready = new ArrayDeque<>();
    private final SequencedSet<DeviceEvent> waiting = new LinkedHashSet<>();

    /** The children of the running kernel, and the commands that have become ready since the last one started. */
    private final List<DeviceEvent> children = new ArrayList<>();

    private final List<DeviceEvent> freed = new ArrayList<>();

    private DeviceEvent running;

    FamilySchedule(DeviceEvent root, FamilyHistory history, @Nullable SplittableRandom shuffle) {
        this.running = root;
        this.history = history;
        this.shuffle = shuffle;
    }

    long room(QueueHandle queue) {
        return queue.size() - bytesInUse.getOrDefault(queue, 0L);
    }

    /** Takes a command from the work-item with a rank in the running kernel. */
    void add(DeviceEvent command, Draft draft, long rank) {
        command.parent = running;
        command.depth = running.depth + 1;
        command.queue = Objects.requireNonNull(draft.queue);
        command.waitsForKernel = draft.flags == Draft.WAIT_KERNEL;
        command.before = history.signal(rank)
                .and(draft.flags == Draft.WAIT_WORK_GROUP ? history.wholeGroup(rank) : Precedence.NOTHING);
        command.obstacles = 1;
        for (DeviceEvent event : draft.waits) {
            command.obstacles++;
            if (event.isComplete()) {
                follow(command, event);
            } else {
                event.dependants.add(command);
            }
        }
        bytesInUse.merge(command.queue, command.bytesInQueue, Long::sum);
        running.unfinished++;
        children.add(command);
        waiting.add(command);
    }

    void setStatus(DeviceEvent user, int status, long rank) {
        user.status = status;
        user.before = history.signal(rank);
        finish(user);
    }

    /** Ends the running kernel, and starts the next; null once all have completed. */
    @Nullable
    ChildLaunch next() {
        running.noteEnd();
        running.before = history.wholeLaunch();
        for (DeviceEvent child : children) {
            child.before = child.waitsForKernel ? child.before.and(running.before) : child.before;
            clear(child);
        }
        children.clear();
        finish(running);
        while (take() instanceof DeviceEvent command) {
            if (start(command) instanceof Command.KernelLaunch launch
                    && launch.range().global().product() != 0) {
                running = command;
                history.begin(
                        new FamilyHistory.Member(
                                launch.variant().signature().title(), launch.range(), command.maker.location()),
                        command.before);
                return new ChildLaunch(launch, command.maker.location(), command.depth);
            }
            command.noteEnd();
            finish(command);
        }
        return null;
    }

    /** Fails the family if a command is left that nothing can start any more. */
    void requireNoneWaiting(@Nullable DeviceEvent unsetUserEvent) {
        if (unsetUserEvent != null) {
            throw unsetUserEvent.maker.failure(
                    "makes a user event that a command waits for, and no kernel is left to set it");
        }
        if (!waiting.isEmpty()) {
            throw waiting.getFirst()
                    .maker
                    .failure(
                            "enqueues a command that can never start, since its wait list leads back to itself or to its parent");
        }
    }

    private @Nullable DeviceEvent take() {
        if (shuffle != null) {
            Collections.shuffle(freed, shuffle);
        }
        freed.reversed().forEach(ready::addFirst);
        freed.clear();
        return ready.pollFirst();
    }

    private Command.@Nullable KernelLaunch start(DeviceEvent command) {
        if (command.status < 0) {
            throw command.maker.failure(
                    "enqueues a command that waits for a user event, which was given the status " + command.status);
        }
        if (command.depth > MOST_DEPTH) {
            throw command.maker.failure(
                    "enqueues a kernel past the limit of " + MOST_DEPTH + " levels, each enqueued by the one before");
        }
        Command.KernelLaunch launch = command.launch;
        bytesInUse.merge(Objects.requireNonNull(command.queue), -command.bytesInQueue, Long::sum);
        command.launch = null;
        command.queue = null;
        command.noteStart();
        return launch;
    }

    /** Counts off an event's own part, and completes it and each ancestor that has nothing else left. */
    private void finish(DeviceEvent first) {
        for (DeviceEvent event = first; event != null && --event.unfinished == 0; ) {
            event.noteCompletion();
            for (DeviceEvent dependant : event.dependants) {
                follow(dependant, event);
            }
            event.dependants.clear();
            DeviceEvent parent = event.parent;
            if (parent != null) {
                parent.before = parent.before.and(event.before);
            }
            event.parent = null;
            event = parent;
        }
    }

    private void follow(DeviceEvent command, DeviceEvent complete) {
        command.before = command.before.and(complete.before);
        command.status = Math.min(command.status, complete.status);
        clear(command);
    }

    private void clear(DeviceEvent command) {
        if (--command.obstacles == 0) {
            waiting.remove(command);
            freed.add(command);
        }
    }
}
