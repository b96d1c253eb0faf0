package dev.cruller.runtime.family;

import dev.cruller.backend.CpuKernel;
import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.DeviceRequest;
import dev.cruller.backend.launch.DeviceSide;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.FamilyHistory;
import dev.cruller.backend.launch.FaultException;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.Violation;
import dev.cruller.findings.Check;
import dev.cruller.frontend.options.Flag;
import dev.cruller.ir.Function;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Location;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.command.ChildLaunch;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.QueueHandle;
import dev.cruller.runtime.profile.Limit;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A launch by the host with all that descends from it. It answers the work-items of whichever kernel is running. */
public final class Family implements DeviceSide {
    /** Far from the small numbers that a stray value is likely to be. */
    private static final long FIRST_HANDLE = 0xe7e4L << 48;

    private final Command.KernelLaunch root;
    private final BiConsumer<Violation, NdRange> misuses;
    private final Map<Long, Draft> drafts = new HashMap<>();
    /** Those that kernels have a reference to, oldest first. */
    private final Map<Long, DeviceEvent> events = new LinkedHashMap<>();

    private final Set<DeviceEvent> unsetUserEvents = new LinkedHashSet<>();
    private final Set<List<Object>> reported = new HashSet<>();

    /** These two are made on first use, as most kernels have none. */
    private @Nullable FamilyHistory history;

    private @Nullable FamilySchedule schedule;

    private Command.KernelLaunch running;
    private long handles = FIRST_HANDLE;
    private @Nullable Boolean tellsErrorsApart;

    /** @param misuses takes the first violation at each place, with the range of the launch that made it */
    public Family(Command.KernelLaunch root, BiConsumer<Violation, NdRange> misuses) {
        this.root = root;
        this.running = root;
        this.misuses = misuses;
    }

    /**
     * Ends the kernel that was running, and gives the next to run; null once all have completed.
     *
     * @throws FaultException if a command cannot run
     */
    public synchronized @Nullable ChildLaunch next() {
        if (schedule == null && events.isEmpty()) {
            return null;
        }
        if (schedule().next() instanceof ChildLaunch child) {
            running = child.launch();
            return child;
        }
        schedule()
                .requireNoneWaiting(unsetUserEvents.stream()
                        .filter(event -> !event.dependants.isEmpty())
                        .findFirst()
                        .orElse(null));
        events.values()
                .forEach(event -> report(event.maker, Check.LEAKS, "makes a device event that is never released"));
        return null;
    }

    @Override
    public KernelSignature kernelOf(Function block) {
        return root.variant().code().block(block).signature();
    }

    @Override
    public synchronized @Nullable FamilyHistory history() {
        return root.variant().code().mayEnqueue() ? ownHistory() : null;
    }

    private FamilyHistory ownHistory() {
        if (history == null) {
            history = new FamilyHistory(
                    new FamilyHistory.Member(root.variant().signature().title(), root.range(), Location.NONE));
        }
        return history;
    }

    private FamilySchedule schedule() {
        if (schedule == null) {
            OptionalLong seed = root.kernel().context().settings().schedule();
            Requester host = new Requester("", root.range(), Extent.ZERO, Location.NONE);
            schedule = new FamilySchedule(
                    new DeviceEvent(DeviceEvent.Kind.KERNEL, host),
                    ownHistory(),
                    seed.isPresent() ? new SplittableRandom(seed.getAsLong()) : null);
        }
        return schedule;
    }

    @Override
    public synchronized long serve(DeviceRequest request) {
        return switch (request.operation().kind()) {
            case DEFAULT_QUEUE -> root.defaultQueue() instanceof QueueHandle queue ? queue.bits() : 0;
            case OPEN -> {
                drafts.put(++handles, new Draft(request));
                yield handles;
            }
            case EVENT -> draft(request).event;
            case CLOSE -> close(request);
            case USER_EVENT -> userEvent(request);
            case IS_VALID -> events.containsKey(request.number(0)) ? 1 : 0;
            case TIME ->
                events.get(request.number(0)) instanceof DeviceEvent event ? event.nanos(request.number(1) != 0) : 0;
            case LARGEST_GROUP -> limit(Limit.MAX_WORK_GROUP_SIZE);
            case GROUP_MULTIPLE -> limit(Limit.PREFERRED_WORK_GROUP_SIZE_MULTIPLE);
            case SUB_GROUP_SIZE -> limit(Limit.SUB_GROUP_SIZE);
            case GROUP_SIZE -> groupSize(request);
            case RANGE, WAIT, KERNEL, MARKER -> {
                fill(draft(request), request);
                yield 0;
            }
            case RETAIN, RELEASE, SET_STATUS, WATCH_TIMES -> {
                change(request);
                yield 0;
            }
        };
    }

    private Draft draft(DeviceRequest request) {
        return Objects.requireNonNull(drafts.get(request.number(0)));
    }

    private void fill(Draft draft, DeviceRequest request) {
        switch (request.operation().kind()) {
            case RANGE -> draft.setRange(request);
            case WAIT -> {
                if (events.get(request.number(1)) instanceof DeviceEvent event) {
                    draft.waits.add(event);
                } else {
                    draft.refuse(EnqueueError.INVALID_EVENT_WAIT_LIST, "the wait list has an event that is not valid");
                }
            }
            case KERNEL -> {
                request.strays()
                        .forEach(stray ->
                                report(requester(request), Check.ENQUEUE, "enqueues a block that captures " + stray));
                CpuKernel code = root.variant()
                        .code()
                        .block(Objects.requireNonNull(request.operation().block()));
                DeviceEvent kernel = new DeviceEvent(DeviceEvent.Kind.KERNEL, requester(request));
                kernel.launch = draft.launch(
                        root,
                        new ClKernel.Variant(root.variant().device(), code.signature(), code),
                        request.arguments());
                submit(kernel, draft, request);
            }
            default -> {
                if (draft.waits.isEmpty()) {
                    draft.refuse(EnqueueError.INVALID_EVENT_WAIT_LIST, "a marker needs an event to wait for");
                }
                submit(new DeviceEvent(DeviceEvent.Kind.MARKER, requester(request)), draft, request);
            }
        }
    }

    private void submit(DeviceEvent command, Draft draft, DeviceRequest request) {
        command.bytesInQueue = draft.bytesInQueue(request.arguments());
        if (draft.queue instanceof QueueHandle queue
                && command.bytesInQueue > schedule().room(queue)) {
            draft.refuse(
                    EnqueueError.DEVICE_QUEUE_FULL,
                    "the queue of " + queue.size() + " bytes has no room for " + command.bytesInQueue + " more");
        } else if (draft.wantsEvent && isOutOfEvents()) {
            draft.refuse(EnqueueError.EVENT_ALLOCATION_FAILURE, "all " + events.size() + " device events are in use");
        }
        if (draft.error == null) {
            schedule().add(command, draft, request.rank());
            draft.event = draft.wantsEvent ? handleFor(command) : 0;
        }
    }

    private int close(DeviceRequest request) {
        Draft draft = Objects.requireNonNull(drafts.remove(request.number(0)));
        if (!(draft.error instanceof EnqueueError error)) {
            return 0;
        }
        if (!request.isHeeded()) {
            report(
                    requester(request),
                    Check.ENQUEUE,
                    "ignores that an enqueue fails with CLK_" + error + ": " + draft.reason);
        }
        if (tellsErrorsApart == null) {
            tellsErrorsApart = Objects.requireNonNull(root.kernel()
                            .program()
                            .build(root.variant().device())
                            .binary())
                    .recipe()
                    .has(Flag.DEBUG);
        }
        return (tellsErrorsApart ? error : EnqueueError.ENQUEUE_FAILURE).code;
    }

    private boolean isOutOfEvents() {
        return events.size() >= limit(Limit.MAX_ON_DEVICE_EVENTS);
    }

    private long handleFor(DeviceEvent event) {
        event.references = 1;
        events.put(++handles, event);
        return handles;
    }

    /** All bits are set in {@code CLK_NULL_EVENT}. */
    private long userEvent(DeviceRequest request) {
        if (isOutOfEvents()) {
            return -1;
        }
        DeviceEvent event = new DeviceEvent(DeviceEvent.Kind.USER, requester(request));
        unsetUserEvents.add(event);
        return handleFor(event);
    }

    private void change(DeviceRequest request) {
        if (!(events.get(request.number(0)) instanceof DeviceEvent event)) {
            report(requester(request), Check.ENQUEUE, "uses an event that is null, released or was never made");
            return;
        }
        switch (request.operation().kind()) {
            case RETAIN -> event.references++;
            case RELEASE -> release(event, request);
            case SET_STATUS -> setStatus(event, request);
            default -> watchTimes(event, request);
        }
    }

    private void release(DeviceEvent event, DeviceRequest request) {
        if (--event.references == 0) {
            events.remove(request.number(0));
            if (event.dependants.isEmpty()) {
                unsetUserEvents.remove(event);
            }
        }
    }

    private void setStatus(DeviceEvent event, DeviceRequest request) {
        int status = (int) request.number(1);
        if (event.kind != DeviceEvent.Kind.USER) {
            report(requester(request), Check.ENQUEUE, "sets the status of an event that is no user event");
        } else if (status > 0) {
            report(
                    requester(request),
                    Check.ENQUEUE,
                    "sets a user event to " + status + ", which is neither CL_COMPLETE nor negative");
        } else if (!unsetUserEvents.remove(event)) {
            report(requester(request), Check.ENQUEUE, "sets the status of a user event a second time");
        } else {
            schedule().setStatus(event, status, request.rank());
        }
    }

    /** The kernel has just written to the place itself, so one outside its object has been reported. */
    private void watchTimes(DeviceEvent event, DeviceRequest request) {
        if (event.kind != DeviceEvent.Kind.KERNEL) {
            report(requester(request), Check.ENQUEUE, "asks for the times of an event that is not a kernel's");
        } else if (request.arguments().getFirst() instanceof Argument.Memory(MemorySegment object, long offset)
                && offset >= 0
                && offset <= object.byteSize() - 2 * Long.BYTES) {
            event.sendTimesTo(object.asSlice(offset));
        }
    }

    /** Zero for a range that no block could have. */
    private long groupSize(DeviceRequest request) {
        KernelSignature asker = running.variant().signature();
        KernelSignature block = KernelSignature.ofBlock(asker.function(), List.of(), asker.uniformGroups());
        try {
            return Draft.range(
                            new ClKernel.Variant(
                                    root.variant().device(),
                                    block,
                                    running.variant().code()),
                            request,
                            0)
                    .local()
                    .product();
        } catch (ClException _) {
            return 0;
        }
    }

    private long limit(Limit limit) {
        return root.kernel().context().platform().profile().get(limit);
    }

    private Requester requester(DeviceRequest request) {
        return new Requester(
                running.variant().signature().title(), running.range(), request.workItem(), request.location());
    }

    private void report(Requester requester, Check check, String description) {
        if (reported.add(List.of(check, requester.location().withoutCalls()))) {
            misuses.accept(requester.violation(check, description), requester.range());
        }
    }
}
