package dev.cruller.runtime.family;

import dev.cruller.backend.launch.Precedence;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.objects.QueueHandle;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A kernel or a marker in a device queue, or a user event. Kernels need not have a handle for it. The lock of its {@link Family} guards it. */
final class DeviceEvent {
    enum Kind {
        KERNEL,
        MARKER,
        USER
    }

    final Kind kind;
    final Requester maker;
    final List<DeviceEvent> dependants = new ArrayList<>(0);

    /** The kernel that enqueued it; null for the host's launch and for a user event. */
    @Nullable
    DeviceEvent parent;

    int depth;

    /** These two are null once it has started. */
    Command.@Nullable KernelLaunch launch;

    @Nullable
    QueueHandle queue;

    long bytesInQueue;

    /** Whether it follows all that its parent's work-items do. */
    boolean waitsForKernel;

    /** The events that it waits for, and the end of its parent's work-items. */
    int obstacles;

    /** Its own run, and its children that have not completed. */
    int unfinished = 1;

    int references;
    /** Negative if it failed, or waits for an event that did. */
    int status;

    /** What comes before its start and, later on, before its completion. */
    Precedence before = Precedence.NOTHING;

    private long started;
    private long ended;
    private long completed;
    private @Nullable MemorySegment timesTarget;

    DeviceEvent(Kind kind, Requester maker) {
        this.kind = kind;
        this.maker = maker;
    }

    boolean isComplete() {
        return unfinished == 0;
    }

    void noteStart() {
        started = System.nanoTime();
    }

    void noteEnd() {
        ended = System.nanoTime();
    }

    void noteCompletion() {
        completed = System.nanoTime();
        if (timesTarget != null) {
            timesTarget.set(ValueLayout.JAVA_LONG_UNALIGNED, 0, nanos(false));
            timesTarget.set(ValueLayout.JAVA_LONG_UNALIGNED, Long.BYTES, nanos(true));
        }
    }

    void sendTimesTo(MemorySegment target) {
        timesTarget = target;
    }

    /** Zero until it is complete, and then never. */
    long nanos(boolean withChildren) {
        return isComplete() ? Math.max(1, (withChildren ? completed : ended) - started) : 0;
    }
}
