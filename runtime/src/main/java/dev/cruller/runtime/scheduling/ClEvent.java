package dev.cruller.runtime.scheduling;

import static dev.cruller.runtime.Cl.CL_COMMAND_USER;
import static dev.cruller.runtime.Cl.CL_COMPLETE;
import static dev.cruller.runtime.Cl.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
import static dev.cruller.runtime.Cl.CL_INVALID_EVENT;
import static dev.cruller.runtime.Cl.CL_OUT_OF_HOST_MEMORY;
import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;
import static dev.cruller.runtime.Cl.CL_QUEUED;
import static dev.cruller.runtime.Cl.CL_QUEUE_PROFILING_ENABLE;
import static dev.cruller.runtime.Cl.CL_RUNNING;
import static dev.cruller.runtime.Cl.CL_SUBMITTED;

import dev.cruller.backend.launch.Cancellation;
import dev.cruller.backend.launch.CodeUsage;
import dev.cruller.backend.launch.FaultException;
import dev.cruller.findings.Finding;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.objects.ContextObject;
import dev.cruller.runtime.objects.InjectedFailure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A command, or a user event. The scheduler's lock guards the fields that are not private. */
public final class ClEvent extends ContextObject {
    private static volatile boolean hostIsLeaving;

    private final @Nullable ClQueue queue;
    private final int type;
    private final @Nullable BufferPart part;
    private final long @Nullable [] times;
    private final Cancellation cancellation = new Cancellation();
    private List<? extends ClObject> uses;

    /** Null for a user event and after the end, so that an event that the host keeps holds on to nothing. */
    private @Nullable Command command;

    private volatile int status;
    private volatile boolean isOverdue;
    /** When the work-items of a kernel ended, if it has children. */
    private @Nullable Long ownEnd;

    private volatile @Nullable ClException failure;
    private volatile @Nullable CodeUsage outcome;
    private volatile @Nullable Finding firstFinding;

    /** What this waits for. Ended ones are taken out lazily. */
    final List<ClEvent> dependencies = new ArrayList<>(1);

    final List<Dependant> dependants = new ArrayList<>(1);
    final @Nullable ShuffledSchedule shuffle = CommandScheduler.SHARED.shuffleOf(context());
    List<Callback> callbacks = List.of();
    int unfinishedDependencies;
    long epoch;
    boolean awaited;

    /** Its place among the ready commands of a {@link ShuffledSchedule}. */
    long rank;

    /** Whether it is ready, but its turn in a {@link ShuffledSchedule} has not come. */
    boolean held;

    /** The failure of a dependency, which keeps the work from running. */
    @Nullable
    ClException inherited;

    /** The thread that is blocked on this command and alone may run it, since its memory may be confined. */
    @Nullable
    Thread owner;

    /** A command that waits for this one, through its wait list or only through its queue's order. */
    record Dependant(ClEvent event, boolean explicit) {}

    /** A callback holds its event, unless that had already been destroyed. */
    record Callback(int status, IntConsumer action, boolean holds) {}

    /** A user event. */
    public ClEvent(ClContext context) {
        super(context);
        this.queue = null;
        this.type = CL_COMMAND_USER;
        this.part = null;
        this.times = null;
        this.uses = List.of();

        this.status = CL_SUBMITTED;
    }

    ClEvent(ClQueue queue, Command command, @Nullable BufferPart part) {
        super(queue.context());
        this.queue = queue;
        this.type = command.type();
        this.part = part;
        this.times = (queue.flags() & CL_QUEUE_PROFILING_ENABLE) == 0 ? null : new long[CL_QUEUED + 1];
        this.uses = command.uses();
        this.command = command;
        advance(CL_QUEUED);
        queue.hold();
        hold();
        for (ClObject object : uses) {
            object.hold();
        }
    }

    @Override
    public int invalidCode() {
        return CL_INVALID_EVENT;
    }

    @Override
    public String noun() {
        return "event";
    }

    @Override
    protected void free() {
        if (queue != null) {
            queue.drop();
        }
    }

    /** Null for a user event. */
    public @Nullable ClQueue queue() {
        return queue;
    }

    /** The {@code cl_command_type}. */
    public int type() {
        return type;
    }

    /** Null unless it belongs to a command buffer. */
    public @Nullable BufferPart part() {
        return part;
    }

    /** CL_QUEUED to CL_COMPLETE, or negative. */
    public int status() {
        return status;
    }

    /** The status, for a host that may conclude from it that the command has ended. */
    public int pollStatus() {
        int seen = observer().polled(this, status);
        if (seen > CL_COMPLETE) {
            CommandScheduler.SHARED.want(this);
        }
        return seen > CL_RUNNING
                        && part instanceof BufferPart.End end
                        && observer().polled(end.start(), end.start().status) <= CL_RUNNING
                ? CL_RUNNING
                : seen;
    }

    /** The status, for the host: once it has seen a failure, the queue's later commands no longer inherit it. */
    public int observeStatus() {
        int seen = pollStatus();
        if (seen < 0) {
            CommandScheduler.SHARED.acknowledge(this);
        }
        return seen;
    }

    /** Why it failed; null unless it has. */
    public @Nullable ClException failure() {
        return failure;
    }

    /** Which code ran a kernel; null for other commands and until it has ended. */
    public @Nullable CodeUsage outcome() {
        return outcome;
    }

    /** The first error that a check found in a kernel as it ran, if any. */
    public @Nullable Finding firstFinding() {
        return firstFinding;
    }

    public void noteFinding(Finding finding) {
        if (firstFinding == null) {
            firstFinding = finding;
        }
    }

    public boolean isProfiled() {
        return times != null;
    }

    /** When a profiled command reached a status from CL_QUEUED to CL_COMPLETE. */
    public long time(int reached) {
        if (part instanceof BufferPart.End end && (reached == CL_SUBMITTED || reached == CL_RUNNING)) {
            return end.start().time(reached);
        }
        return Objects.requireNonNull(times)[reached];
    }

    /** When a profiled command ended its own work. A kernel completes only after those that it has enqueued. */
    public long endTime() {
        return ownEnd != null ? ownEnd : time(CL_COMPLETE);
    }

    void noteOwnEnd() {
        if (ownEnd == null) {
            ownEnd = System.nanoTime();
        }
    }

    /** Stops a kernel that is running, or any command that is yet to run, which fails its event. So it does for each command of a command buffer. */
    public void cancel() {
        cancellation.request();
        if (part instanceof BufferPart.End) {
            CommandScheduler.SHARED.cancelSteps(this);
        }
    }

    /**
     * Waits for the end, and meanwhile runs what this depends on.
     *
     * @throws ClException if the event fails, or the thread is interrupted
     */
    public void await() {
        observer().awaiting(List.of(this));
        CommandScheduler.SHARED.await(this);
        ClException reason = failure;
        if (observeStatus() < 0 && reason != null) {
            throw reason.withCode(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        }
    }

    /** Waits for the end on nobody's behalf, unless a user event holds the command back. */
    public void settle() {
        if (!Thread.currentThread().isInterrupted() && !waitsForUser()) {
            CommandScheduler.SHARED.await(this);
        }
    }

    /** Whether it cannot end until the host ends a user event. */
    public boolean waitsForUser() {
        return CommandScheduler.SHARED.waitsForUser(this);
    }

    /** Whether the time limit has stopped it. */
    public boolean isOverdue() {
        return isOverdue;
    }

    void stopAsOverdue(String reason) {
        isOverdue = true;
        cancellation.request(reason);
    }

    /** Ends a user event, unless it has ended already, and says whether it did. */
    public boolean setUserStatus(int newStatus) {
        ClException reason = newStatus == CL_COMPLETE
                ? null
                : new ClException(newStatus, "a user event was given the status " + newStatus);
        observer().ending(this);
        return CommandScheduler.SHARED.endUserEvent(this, reason);
    }

    /** Calls back once, when the event reaches or passes a status: at once if it already has. */
    public void addCallback(int wanted, IntConsumer action) {
        Callback callback = new Callback(wanted, action, tryHold());
        Runnable register = () -> {
            if (!CommandScheduler.SHARED.register(this, callback)) {
                call(List.of(callback));
            }
        };
        if (!observer().holdsBack(this, register)) {
            register.run();
        }
    }

    boolean hasEnded() {
        return status <= CL_COMPLETE;
    }

    Cancellation cancellation() {
        return cancellation;
    }

    void setOutcome(CodeUsage outcome) {
        this.outcome = outcome;
    }

    void advance(int newStatus) {
        if (times != null) {
            times[newStatus] = System.nanoTime();
        }
        status = newStatus;
    }

    void fail(ClException reason) {
        failure = reason;
        status = reason.code();
    }

    /** Does the work, and returns why it failed, or null. */
    @Nullable
    ClException perform() {
        if (cancellation.isRequested()) {
            return new ClException(
                    CL_OUT_OF_RESOURCES, "the command was stopped " + cancellation.reason() + ", before it started");
        }
        try {
            run(observer().starting(this, Objects.requireNonNull(command)));
            return null;
        } catch (FaultException e) {
            if (!observer().faulted(this, e.fault(), false)) {
                context().reporter().fault(e.fault(), false);
            }
            return new ClException(CL_OUT_OF_RESOURCES, e.fault().message(), e.fault(), null);
        } catch (RuntimeException | Error e) {
            String message = e instanceof ClException ? String.valueOf(e.getMessage()) : "a command failed with " + e;
            if (!(e instanceof InjectedFailure)) {
                observer().failed(this, message);
            }
            context().reporter().failed(message);
            int code = e instanceof OutOfMemoryError ? CL_OUT_OF_HOST_MEMORY : CL_OUT_OF_RESOURCES;
            return new ClException(code, message, null, e);
        }
    }

    private void run(Command due) {
        if (hostIsLeaving && reachesIntoHost(due)) {
            return;
        }
        switch (due) {
            case Command.Copy copy -> copy.source().copyTo(copy.target());
            case Command.Fill fill -> fill.target().fill(fill.pattern());
            case Command.KernelLaunch launch -> new KernelRun(launch, this).run();
            case Command.HostCall call -> call.function().run();
            case Command.Map _, Command.Unmap _, Command.Migrate _, Command.Marker _ -> {}
        }
    }

    private boolean reachesIntoHost(Command due) {
        return due instanceof Command.HostCall
                || (due instanceof Command.Copy copy
                        && copy.to() == null
                        && copy.target().bytes().isNative()
                        && context().svm().find(copy.target().bytes().address()) == null);
    }

    /** Whether a C host is ending. Its stack and its interpreter may be gone, so nothing writes there or calls it. */
    public static boolean hostIsLeaving() {
        return hostIsLeaving;
    }

    public static void setHostIsLeaving(boolean leaving) {
        hostIsLeaving = leaving;
    }

    /** Comes just before the end is published, so that a host that sees the end finds nothing held. */
    void dropHolds() {
        try {
            observer().ending(this);
        } catch (RuntimeException | Error e) {
            // Whoever waits for this command would otherwise wait for ever.
            context().reporter().error("the checks of a command failed with " + e);
        }
        for (ClObject object : uses) {
            object.drop();
        }
        uses = List.of();
        command = null;
        cancellation.ended();
        drop();
    }

    /** Takes out the callbacks whose status has been reached. */
    List<Callback> takeDueCallbacks() {
        if (callbacks.isEmpty()) {
            return List.of();
        }
        List<Callback> due = new ArrayList<>();
        List<Callback> later = new ArrayList<>();
        for (Callback callback : callbacks) {
            (status <= callback.status() ? due : later).add(callback);
        }
        callbacks = later;
        due.sort(Comparator.comparingInt(Callback::status).reversed());
        return due;
    }

    /** Runs callbacks, outside every lock. */
    void call(List<Callback> due) {
        for (int i = 0; i < due.size(); i++) {
            Callback callback = due.get(i);
            int seen = observeStatus();
            try {
                callback.action().accept(seen < 0 ? seen : callback.status());
            } catch (RuntimeException | Error e) {
                context().reporter().error("an event callback threw " + e);
            }
            if (callback.holds()) {
                drop();
            }
        }
    }

    private CommandObserver observer() {
        return CommandObserver.of(context());
    }
}
