package dev.cruller.runtime.scheduling;

import static dev.cruller.runtime.Cl.CL_COMMAND_BARRIER;
import static dev.cruller.runtime.Cl.CL_COMMAND_MARKER;
import static dev.cruller.runtime.Cl.CL_COMPLETE;
import static dev.cruller.runtime.Cl.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;
import static dev.cruller.runtime.Cl.CL_QUEUED;
import static dev.cruller.runtime.Cl.CL_RUNNING;
import static dev.cruller.runtime.Cl.CL_SUBMITTED;

import dev.cruller.runtime.ClException;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.objects.ClContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Moves commands from queued to ended, under one lock that is never held while work or a callback runs.
 *
 * <p>Enqueueing wakes no thread. A ready command is run by the first of these to come: a thread that waits for it, a
 * worker that a flush or the end of a dependency sent, or a worker that the {@link Ticker} sent because nobody else came.
 */
final class CommandScheduler {
    /** One for the process, so that a test suite that makes a platform for each test does not pile up threads. */
    static final CommandScheduler SHARED = new CommandScheduler();

    /** How far a waiting thread follows wait lists for something to run, before it leaves that to workers. */
    private static final int SEARCH_DEPTH = 32;

    /** A command left for this many ticks has waited at least one whole period. */
    private static final int PATIENCE = 2;

    private static final String INTERRUPTED = "because a thread that waited for it was interrupted";

    private final Ticker ticker = new Ticker(this);
    private final List<ClQueue> unattended = new ArrayList<>();
    private final List<Helper> helpers = new ArrayList<>();
    private final Set<ShuffledSchedule> holding = new HashSet<>();
    private final Map<ClContext, ShuffledSchedule> shuffles = new WeakHashMap<>();
    private @Nullable ExecutorService workers;
    private long tick;
    private boolean activeSinceTick;

    /** A waiting thread that is running a command. */
    private static final class Helper {
        final Thread thread = Thread.currentThread();
        final ClEvent command;

        Helper(ClEvent command) {
            this.command = command;
        }
    }

    /** A command that is about to be submitted. */
    record Entry(ClEvent event, Command command, List<ClEvent> waits) {}

    private CommandScheduler() {}

    /** Null unless the setting {@code schedule} is on. */
    @Nullable
    ShuffledSchedule shuffleOf(ClContext context) {
        OptionalLong seed = context.settings().schedule();
        if (seed.isEmpty()) {
            return null;
        }
        synchronized (this) {
            return shuffles.computeIfAbsent(context, _ -> new ShuffledSchedule(seed.getAsLong()));
        }
    }

    synchronized void submit(ClEvent command, List<ClEvent> waits, boolean blocking) {
        ClQueue queue = queueOf(command);
        command.epoch = queue.epoch;
        command.owner = blocking ? Thread.currentThread() : null;
        if (command.shuffle instanceof ShuffledSchedule shuffle) {
            command.rank = shuffle.nextRank();
        }
        for (int i = 0; i < waits.size(); i++) {
            depend(command, waits.get(i), true);
        }
        if (queue.fence != null) {
            depend(command, queue.fence, false);
        }
        boolean barrier = command.type() == CL_COMMAND_BARRIER;
        if (!queue.isInOrder() && waits.isEmpty() && (barrier || command.type() == CL_COMMAND_MARKER)) {
            for (ClEvent earlier : queue.pending) {
                depend(command, earlier, false);
            }
        }
        if (barrier || queue.isInOrder()) {
            queue.fence = command;
        }
        queue.pending.add(command);
        if (command.unfinishedDependencies == 0) {
            makeReady(command);
            letGo(command.shuffle);
        }
    }

    /** Submits commands so that no other thread's come between them. */
    synchronized void submit(List<Entry> entries) {
        entries.forEach(entry -> submit(entry.event(), entry.waits(), false));
    }

    synchronized void flush(ClQueue queue) {
        if (queue.unattendedSince >= 0) {
            sendWorker(queue);
        }
    }

    /** Waits for every command that is in a queue now. */
    void drain(ClQueue queue) {
        List<ClEvent> commands;
        synchronized (this) {
            if (queue.pending.isEmpty()) {
                return;
            }
            commands = queue.isInOrder() ? List.of(queue.pending.getLast()) : new ArrayList<>(queue.pending);
        }
        try {
            for (int i = 0; i < commands.size(); i++) {
                await(commands.get(i));
            }
        } catch (ClException interrupted) {
            abandon(commands);
            throw interrupted;
        }
    }

    /** The host is interested in the end of an event, so a schedule must not hold it back. */
    void want(ClEvent event) {
        if (event.shuffle instanceof ShuffledSchedule shuffle) {
            synchronized (this) {
                shuffle.want(event);
                letGo(shuffle);
            }
        }
    }

    void await(ClEvent target) {
        want(target);
        while (!target.hasEnded()) {
            Helper helper;
            List<ClEvent.Callback> due;
            synchronized (this) {
                ClEvent command = sleepUntilNeeded(target);
                if (command == null) {
                    return;
                }
                helper = new Helper(command);
                helpers.add(helper);
                noteActivity();
                due = start(command);
            }
            run(helper.command, due, helper);
        }
    }

    boolean endUserEvent(ClEvent event, @Nullable ClException failure) {
        List<ClEvent.Callback> due;
        synchronized (this) {
            if (event.hasEnded()) {
                return false;
            }
            due = end(event, failure, true);
        }
        event.call(due);
        return true;
    }

    /** Whether an event cannot end until the host ends a user event. */
    synchronized boolean waitsForUser(ClEvent target) {
        return unendedBehind(List.of(target)).stream().anyMatch(event -> event.queue() == null);
    }

    /** Cancels the commands of the run of a command buffer that ends with an event. */
    synchronized void cancelSteps(ClEvent end) {
        end.dependencies.stream()
                .filter(event -> event.part() instanceof BufferPart.Step)
                .forEach(ClEvent::cancel);
    }

    /** Keeps a callback for later, unless it is due now. */
    synchronized boolean register(ClEvent event, ClEvent.Callback callback) {
        if (event.status() <= callback.status()) {
            return false;
        }
        if (event.callbacks.isEmpty()) {
            event.callbacks = new ArrayList<>();
        }
        event.callbacks.add(callback);
        if (event.shuffle instanceof ShuffledSchedule shuffle) {
            shuffle.expectCallback(event);
        }
        return true;
    }

    /** The host has seen that an event failed. */
    synchronized void acknowledge(ClEvent failed) {
        ClQueue queue = failed.queue();
        if (queue != null && failed.epoch == queue.epoch) {
            queue.epoch++;
        }
        ClEvent unseen = queue == null ? null : queue.unseenFailure;
        if (queue != null && unseen != null && unseen.epoch <= failed.epoch) {
            queue.unseenFailure = null;
        }
    }

    synchronized @Nullable ClException takeFailure(ClQueue queue) {
        ClEvent failed = queue.unseenFailure;
        queue.unseenFailure = null;
        if (failed != null || (queue.fence != null && queue.fence.status() < 0)) {
            queue.epoch++;
        }
        return failed == null ? null : failed.failure();
    }

    /** Sends workers to the commands that nobody came for, and says what the ticker should do next. */
    synchronized Ticker.Demand tick() {
        tick++;
        for (int i = unattended.size() - 1; i >= 0; i--) {
            if (tick - unattended.get(i).unattendedSince >= PATIENCE) {
                sendWorker(unattended.get(i));
            }
        }
        for (Helper helper : helpers) {
            if (helper.thread.isInterrupted()) {
                helper.command.cancellation().request(INTERRUPTED);
            }
        }
        holding.removeIf(shuffle -> !shuffle.holdsAny());
        for (ShuffledSchedule shuffle : holding) {
            shuffle.tick();
            letGo(shuffle);
        }
        boolean active = activeSinceTick || !unattended.isEmpty() || !holding.isEmpty();
        activeSinceTick = false;
        return ticker.pace(active, !helpers.isEmpty());
    }

    private void depend(ClEvent command, ClEvent dependency, boolean explicit) {
        if (dependency.hasEnded()) {
            inherit(command, dependency, explicit);
        } else {
            dependency.dependants.add(new ClEvent.Dependant(command, explicit));
            command.dependencies.add(dependency);
            command.unfinishedDependencies++;
        }
    }

    private static void inherit(ClEvent command, ClEvent ended, boolean explicit) {
        if (command.inherited == null && (explicit || command.epoch == ended.epoch)) {
            command.inherited = ended.failure();
        }
    }

    private void makeReady(ClEvent command) {
        command.dependencies.clear();
        command.advance(CL_SUBMITTED);
        if (command.shuffle instanceof ShuffledSchedule shuffle) {
            shuffle.hold(command);
            holding.add(shuffle);
            noteActivity();
        } else {
            offer(command);
        }
    }

    /** Starts the command whose turn has come under a schedule, if there is one. */
    private void letGo(@Nullable ShuffledSchedule shuffle) {
        if (shuffle != null && shuffle.next() instanceof ClEvent command) {
            offer(command);
            flush(queueOf(command));
        }
    }

    private void offer(ClEvent command) {
        if (command.owner == null) {
            queueOf(command).ready.addLast(command);
            review(queueOf(command));
        } else if (command.awaited) {
            notifyAll();
        }
    }

    private static boolean canStart(ClQueue queue) {
        return !queue.ready.isEmpty() && queue.running < queue.device().computeUnits();
    }

    /** Keeps {@link #unattended} true after a change to a queue. */
    private void review(ClQueue queue) {
        if (!canStart(queue)) {
            attend(queue);
        } else if (queue.unattendedSince < 0) {
            queue.unattendedSince = tick;
            unattended.add(queue);
            noteActivity();
        }
    }

    private void attend(ClQueue queue) {
        if (queue.unattendedSince >= 0) {
            queue.unattendedSince = -1;
            unattended.remove(queue);
        }
    }

    private void noteActivity() {
        activeSinceTick = true;
        ticker.hurry();
    }

    private void sendWorker(ClQueue queue) {
        if (workers == null) {
            workers = Executors.newCachedThreadPool(
                    Thread.ofPlatform().name("cruller-queue-", 1).daemon().factory());
        }
        if (!queue.expectsWorker) {
            workers.execute(() -> work(queue));
            queue.expectsWorker = true;
        }
        attend(queue);
    }

    private void work(ClQueue queue) {
        for (boolean arriving = true; ; arriving = false) {
            ClEvent command;
            List<ClEvent.Callback> due;
            synchronized (this) {
                queue.expectsWorker &= !arriving;
                if (!canStart(queue)) {
                    return;
                }
                command = queue.ready.getFirst();
                due = start(command);
            }
            run(command, due, null);
        }
    }

    /** Returns a command that the target needs and this thread may run, or null once the target has ended. */
    private @Nullable ClEvent sleepUntilNeeded(ClEvent target) {
        while (!target.hasEnded()) {
            ClEvent command = findRunnable(target);
            if (command != null) {
                return command;
            }
            while (!unattended.isEmpty()) {
                sendWorker(unattended.getLast());
            }
            target.awaited = true;
            try {
                wait();
            } catch (InterruptedException e) {
                abandon(List.of(target));
                Thread.currentThread().interrupt();
                throw new ClException(CL_OUT_OF_RESOURCES, "the waiting thread was interrupted", null, e);
            }
        }
        return null;
    }

    private static @Nullable ClEvent findRunnable(ClEvent target) {
        ClEvent event = target;
        for (int depth = 0; depth < SEARCH_DEPTH; depth++) {
            ClQueue queue = event.queue();
            if (queue == null) {
                return null;
            }
            if (event.status() == CL_QUEUED && queue.isInOrder()) {
                event = queue.pending.getFirst();
            }
            if (event.status() != CL_QUEUED) {
                boolean mine = event.owner == null ? canStart(queue) : event.owner.equals(Thread.currentThread());
                return mine && event.status() == CL_SUBMITTED && !event.held ? event : null;
            }
            while (event.dependencies.getLast().hasEnded()) {
                event.dependencies.removeLast();
            }
            event = event.dependencies.getLast();
        }
        return null;
    }

    /** Cancels what an interrupted thread was waiting for, and all that that waits for. */
    private synchronized void abandon(List<ClEvent> targets) {
        for (ClEvent event : unendedBehind(targets)) {
            event.cancellation().request(INTERRUPTED);
        }
        for (ClEvent target : targets) {
            if (Thread.currentThread().equals(target.owner)) {
                target.owner = null;
                if (target.status() == CL_SUBMITTED && !target.held) {
                    offer(target);
                }
            }
        }
    }

    /** Some events and all that they wait for, less those that have ended. */
    private static Set<ClEvent> unendedBehind(List<ClEvent> targets) {
        Set<ClEvent> reached = new HashSet<>();
        for (ArrayDeque<ClEvent> left = new ArrayDeque<>(targets); !left.isEmpty(); ) {
            ClEvent event = left.pop();
            if (!event.hasEnded() && reached.add(event)) {
                left.addAll(event.dependencies);
            }
        }
        return reached;
    }

    private List<ClEvent.Callback> start(ClEvent command) {
        ClQueue queue = queueOf(command);
        if (command.owner == null) {
            queue.ready.remove(command);
        }
        queue.running++;
        review(queue);
        command.advance(CL_RUNNING);
        return command.inherited == null ? command.takeDueCallbacks() : List.of();
    }

    private void run(ClEvent command, List<ClEvent.Callback> dueAtStart, @Nullable Helper helper) {
        command.call(dueAtStart);
        ClException inherited = command.inherited;
        ClException failure = inherited == null
                ? command.perform()
                : command.part() instanceof BufferPart.End
                        ? inherited
                        : inherited.withCode(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        command.dropHolds();
        List<ClEvent.Callback> due;
        synchronized (this) {
            ClQueue queue = queueOf(command);
            queue.pending.remove(command);
            queue.running--;
            helpers.remove(helper);
            if (failure != null && inherited == null && queue.unseenFailure == null) {
                queue.unseenFailure = command;
            }
            due = end(command, failure, helper == null);
            review(queue);
        }
        command.call(due);
    }

    /**
     * Publishes the end of an event.
     *
     * @param send whether to send workers to other queues now; a waiting thread will rather go there itself
     */
    private List<ClEvent.Callback> end(ClEvent event, @Nullable ClException failure, boolean send) {
        if (failure == null) {
            event.advance(CL_COMPLETE);
        } else {
            event.fail(failure);
        }
        for (ClEvent.Dependant dependant : event.dependants) {
            ClEvent command = dependant.event();
            inherit(command, event, dependant.explicit());
            if (--command.unfinishedDependencies == 0) {
                makeReady(command);
                if (send && !queueOf(command).equals(event.queue())) {
                    flush(queueOf(command));
                }
            }
        }
        event.dependants.clear();
        if (event.shuffle instanceof ShuffledSchedule shuffle) {
            shuffle.ended(event);
            letGo(shuffle);
        }
        if (event.awaited) {
            notifyAll();
        }
        return event.takeDueCallbacks();
    }

    private static ClQueue queueOf(ClEvent command) {
        return Objects.requireNonNull(command.queue());
    }
}
