package dev.cruller.abi.call;

import static dev.cruller.runtime.Cl.CL_INVALID_EVENT_WAIT_LIST;
import static dev.cruller.runtime.Cl.CL_INVALID_SYNC_POINT_WAIT_LIST_KHR;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;

import dev.cruller.abi.host.Callback;
import dev.cruller.abi.host.HostMemory;
import dev.cruller.abi.table.EntryPoint;
import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.api.Queues;
import dev.cruller.runtime.checking.RefusedCalls;
import dev.cruller.runtime.checking.Scope;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.objects.ClPlatform;
import dev.cruller.runtime.objects.ClProgram;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.objects.ReleasedObject;
import dev.cruller.runtime.objects.ReleasedObjectException;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One call in progress. Its methods take the arguments in order, each as many words as it needs, so that a list of them
 * reads like the C prototype.
 */
final class Call implements LongFunction<@Nullable ClObject> {
    private static final HandleType<ClEvent> AWAITED_EVENT = HandleType.EVENT.failingWith(CL_INVALID_EVENT_WAIT_LIST);

    /** The most entries in a list that a host passes. A count above it is a stray value, such as -1. */
    static final int MAX_COUNT = 1 << 24;

    private final Dispatcher dispatcher;
    private final EntryPoint entry;
    private final long[] words;
    private int next;
    private long result;
    private @Nullable ClObject subject;
    private @Nullable ReleasedObject released;
    private @Nullable HostListener listener;

    Call(Dispatcher dispatcher, EntryPoint entry, long[] words) {
        this.dispatcher = dispatcher;
        this.entry = entry;
        this.words = words;
    }

    /** Refuses the call with CL_INVALID_VALUE unless a rule holds. */
    static void require(boolean holds, String rule) {
        if (!holds) {
            throw new ClException(CL_INVALID_VALUE, rule);
        }
    }

    EntryPoint entry() {
        return entry;
    }

    Dispatcher dispatcher() {
        return dispatcher;
    }

    /** For the default of a family's switch. */
    IllegalStateException misrouted() {
        return new IllegalStateException(entry + " is not served by its family");
    }

    /** A size, a bit field or a pointer. */
    long word() {
        return words[next++];
    }

    int integer() {
        return (int) word();
    }

    boolean flag() {
        return integer() != 0;
    }

    /** The room in a list that the call fills. */
    long capacity() {
        return Integer.toUnsignedLong(integer());
    }

    /** The length of a list that the call reads. */
    int count() {
        return count(CL_INVALID_VALUE);
    }

    private int count(int code) {
        int count = integer();
        if (count < 0 || count > MAX_COUNT) {
            throw refusal(code, "is " + Integer.toUnsignedString(count) + ", but the limit is " + MAX_COUNT);
        }
        return count;
    }

    /** A pointer that must not be null. */
    long pointer() {
        return pointer(CL_INVALID_VALUE);
    }

    long pointer(int code) {
        long address = word();
        if (address == 0) {
            throw refusal(code, "is NULL");
        }
        return address;
    }

    MemorySegment host() {
        return HostMemory.from(word());
    }

    String string() {
        return HostMemory.readString(pointer());
    }

    /** Empty for a null pointer. */
    String options() {
        long address = word();
        return address == 0 ? "" : HostMemory.readString(address);
    }

    long[] properties() {
        return HostMemory.readProperties(word());
    }

    /** An origin or a region. */
    Extent extent() {
        long[] sizes = HostMemory.readLongs(pointer(), 3);
        return new Extent(sizes[0], sizes[1], sizes[2]);
    }

    /** A function and its user data, of which the function is required. */
    Callback callback() {
        return new Callback(pointer(), word());
    }

    /** A function and its user data, or null if both are. */
    @Nullable
    Callback optionalCallback() {
        long function = word();
        long userData = word();
        require(function != 0 || userData == 0, "user_data is given, but pfn_notify is NULL");
        return function == 0 ? null : new Callback(function, userData);
    }

    /** Takes a callback, to be run with an object's handle when the object is destroyed. */
    void destructorOf(ClObject object) {
        Callback callback = callback();
        long handle = object.handle();
        object.onDestroy(() -> callback.call(handle));
    }

    /** A null handle means Cruller, which the specification leaves to the implementation. */
    ClPlatform platform() {
        long handle = word();
        return handle == 0 ? dispatcher.platform() : resolve(HandleType.PLATFORM, handle);
    }

    ClDevice device() {
        return object(HandleType.DEVICE);
    }

    @Nullable
    ClDevice optionalDevice() {
        long handle = word();
        return handle == 0 ? null : resolve(HandleType.DEVICE, handle);
    }

    ClContext context() {
        return object(HandleType.CONTEXT);
    }

    ClQueue queue() {
        return object(HandleType.QUEUE);
    }

    ClMemory memory() {
        return object(HandleType.MEMORY);
    }

    ClProgram program() {
        return object(HandleType.PROGRAM);
    }

    ClKernel kernel() {
        return object(HandleType.KERNEL);
    }

    ClEvent event() {
        return object(HandleType.EVENT);
    }

    <T extends ClObject> T object(HandleType<T> type) {
        return resolve(type, word());
    }

    /** The live object that has a handle, or null. */
    @Override
    public @Nullable ClObject apply(long handle) {
        ClObject object = dispatcher.handles().apply(handle);
        if (object == null) {
            released = dispatcher.handles().remains(handle);
        }
        return object;
    }

    /** The object of a handle that is, or lies in, the argument last taken. */
    <T extends ClObject> T resolve(HandleType<T> type, long handle) {
        ClObject object = apply(handle);
        if (object == null || !type.type().isInstance(object)) {
            String found = handle == 0
                    ? "NULL"
                    : object == null ? "a handle that was released or never made" : "another kind of object";
            throw refusal(type.invalidCode(), "needs a valid " + type.name() + ", but has " + found);
        }
        ClObject meant = inPlaceOf(object);
        if (subject == null) {
            subject = meant;
        }
        return type.type().cast(meant);
    }

    /**
     * Code under test may keep its platform and device from a test with other settings. They then stand for those of
     * the call's context, or else of the present test.
     */
    private ClObject inPlaceOf(ClObject object) {
        if (!(object instanceof ClPlatform || object instanceof ClDevice) || Scope.current() == null) {
            return object;
        }
        ClPlatform platform = subject != null && subject.context() instanceof ClContext context
                ? context.devices().getFirst().platform()
                : dispatcher.platform();
        if (object instanceof ClDevice device) {
            int index = device.platform().devices().indexOf(device);
            return index >= 0 && index < platform.devices().size()
                    ? platform.devices().get(index)
                    : device;
        }
        return platform;
    }

    /** A count and a list, which may be zero and null together. */
    <T extends ClObject> List<T> optionalList(HandleType<T> type) {
        return list(type, CL_INVALID_VALUE);
    }

    /** A count and a list of at least one. */
    <T extends ClObject> List<T> list(HandleType<T> type) {
        List<T> objects = optionalList(type);
        if (objects.isEmpty()) {
            throw refusal(CL_INVALID_VALUE, "is NULL");
        }
        return objects;
    }

    List<ClEvent> waits() {
        return list(AWAITED_EVENT, CL_INVALID_EVENT_WAIT_LIST);
    }

    private <T extends ClObject> List<T> list(HandleType<T> type, int mismatchCode) {
        int count = count(mismatchCode);
        long address = listOf(count, mismatchCode);
        if (count == 0) {
            return List.of();
        }
        List<T> objects = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            objects.add(resolve(type, HostMemory.readLong(address + (long) Long.BYTES * i)));
        }
        return objects;
    }

    /** A count and a list of sync points. */
    List<Integer> syncPoints() {
        int count = count(CL_INVALID_SYNC_POINT_WAIT_LIST_KHR);
        long address = listOf(count, CL_INVALID_SYNC_POINT_WAIT_LIST_KHR);
        return IntStream.range(0, count)
                .mapToObj(i -> HostMemory.readInt(address + (long) Integer.BYTES * i))
                .toList();
    }

    /** The address of a list, which is null exactly if the list is empty. */
    long listOf(int count, int mismatchCode) {
        long address = word();
        if ((count == 0) != (address == 0)) {
            throw refusal(mismatchCode, (address == 0 ? "is NULL" : "is not NULL") + ", but its count is " + count);
        }
        return address;
    }

    /** An error about the argument last taken, which it names. */
    private ClException refusal(int code, String problem) {
        return new ClException(code, entry.parameters().get(next - 1).name() + " " + problem);
    }

    long handle(@Nullable ClObject object) {
        return dispatcher.handles().of(object);
    }

    /** Gives the host its reference to a new object. */
    void returns(ClObject object) {
        result = handle(object);
    }

    void returns(long word) {
        result = word;
    }

    long result() {
        return result;
    }

    /** Takes the wait list and the {@code event} argument, enqueues a command, and gives the host its event if it asked. */
    void enqueue(ClQueue queue, Command command, boolean blocking) {
        enqueued(Queues.enqueue(queue, command, blocking, waits()));
    }

    /** Takes the {@code event} argument, and gives the host the event if it asked. */
    void enqueued(ClEvent event) {
        long address = word();
        if (address == 0) {
            event.release();
        } else {
            HostMemory.writeLong(address, handle(event));
        }
    }

    /** Takes the three arguments that end every query. */
    void answer(Info info) {
        Answers.write(dispatcher.handles(), info, word(), word(), word());
    }

    /** Writes as many handles as there is room for, unless the list is null. */
    void writeHandles(long address, long capacity, List<? extends ClObject> objects) {
        for (int i = 0; address != 0 && i < Math.min(capacity, objects.size()); i++) {
            HostMemory.writeLong(address + (long) Long.BYTES * i, handle(objects.get(i)));
        }
    }

    /** For a call that is making a context. */
    void reportTo(HostListener listener) {
        this.listener = listener;
    }

    /** Tells the checks that the call was refused. */
    void reportRefusal(ClException refusal) {
        ReleasedObject used =
                released == null && refusal instanceof ReleasedObjectException stale ? stale.used() : released;
        if (used != null) {
            used.observer().refused(entry.name(), refusal, used);
        } else if (subject != null && subject.context() instanceof ClContext context) {
            context.observer().refused(entry.name(), refusal, null);
        } else {
            RefusedCalls.report(dispatcher.platform(), entry.name(), refusal);
        }
    }

    /** Who hears why the call was refused: the context of its first object. */
    @Nullable
    HostListener listener() {
        ClContext context = subject == null ? null : subject.context();
        return listener == null && context != null && context.listener() instanceof HostListener host ? host : listener;
    }
}
