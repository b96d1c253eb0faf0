package dev.cruller.conformance.builtin;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.cruller.conformance.opencl.CallsByName;
import dev.cruller.conformance.opencl.Cl;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;

/** Buffers and the commands on them. Negative values make every byte of an int count. */
final class BufferChecks {
    private static final long[] ORIGIN = {0, 0, 0};

    private BufferChecks() {}

    static List<BuiltInCase> all() {
        return List.of(
                new BuiltInCase("create", BufferChecks::create),
                new BuiltInCase("create-errors", BufferChecks::createErrors),
                new BuiltInCase("properties", BufferChecks::properties),
                new BuiltInCase("read-write", BufferChecks::readWrite),
                new BuiltInCase("ranges", BufferChecks::ranges),
                new BuiltInCase("host-access", BufferChecks::hostAccess),
                new BuiltInCase("copy", BufferChecks::copy),
                new BuiltInCase("fill", BufferChecks::fill),
                new BuiltInCase("rectangles", BufferChecks::rectangles),
                new BuiltInCase("map", BufferChecks::map),
                new BuiltInCase("host-pointer", BufferChecks::hostPointer),
                new BuiltInCase("sub-buffer", BufferChecks::subBuffer),
                new BuiltInCase("migrate", BufferChecks::migrate),
                new BuiltInCase("destructor-callbacks", BufferChecks::destructorCallbacks));
    }

    private static void create(Session s) {
        long flags = Cl.MEM_READ_ONLY | Cl.MEM_ALLOC_HOST_PTR;
        long buffer = s.memory("clCreateBuffer", flags, 100, null);
        Expect.equal("CL_MEM_TYPE", s.number("clGetMemObjectInfo", buffer, Cl.MEM_TYPE), Cl.MEM_OBJECT_BUFFER);
        Expect.equal("CL_MEM_FLAGS", s.number("clGetMemObjectInfo", buffer, Cl.MEM_FLAGS), flags);
        Expect.equal("CL_MEM_SIZE", s.number("clGetMemObjectInfo", buffer, Cl.MEM_SIZE), 100);
        Expect.equal("CL_MEM_HOST_PTR", s.number("clGetMemObjectInfo", buffer, Cl.MEM_HOST_PTR), 0);
        Expect.equal("CL_MEM_CONTEXT", s.number("clGetMemObjectInfo", buffer, Cl.MEM_CONTEXT), s.context());
        ContextChecks.countsReferences(s, "MemObject", "clGetMemObjectInfo", Cl.MEM_REFERENCE_COUNT, buffer);
    }

    private static void createErrors(Session s) {
        s.refuses(Cl.INVALID_BUFFER_SIZE, "clCreateBuffer", s.context(), 0, 0, null);
        s.refuses(
                Cl.INVALID_BUFFER_SIZE,
                "clCreateBuffer",
                s.context(),
                0,
                s.deviceInfo(Cl.DEVICE_MAX_MEM_ALLOC_SIZE) + 1,
                null);
        s.refuses(Cl.INVALID_VALUE, "clCreateBuffer", s.context(), Cl.MEM_READ_ONLY | Cl.MEM_WRITE_ONLY, 4, null);
        s.refuses(
                Cl.INVALID_VALUE,
                "clCreateBuffer",
                s.context(),
                Cl.MEM_USE_HOST_PTR | Cl.MEM_COPY_HOST_PTR,
                4,
                s.ints(0));
        s.refuses(Cl.INVALID_HOST_PTR, "clCreateBuffer", s.context(), Cl.MEM_COPY_HOST_PTR, 4, null);
        s.refuses(Cl.INVALID_HOST_PTR, "clCreateBuffer", s.context(), 0, 4, s.ints(0));
        s.refuses(Cl.INVALID_CONTEXT, "clCreateBuffer", 0, 0, 4, null);
    }

    private static void properties(Session s) {
        long buffer = s.memory("clCreateBufferWithProperties", new long[] {0}, Cl.MEM_COPY_HOST_PTR, 8, s.ints(3, 4));
        Expect.ints("the buffer", s.read(buffer), 3, 4);
        Expect.longs("CL_MEM_PROPERTIES", s.query("clGetMemObjectInfo", buffer, Cl.MEM_PROPERTIES), 0);
        Expect.longs(
                "CL_MEM_PROPERTIES of a plain buffer", s.query("clGetMemObjectInfo", s.buffer(0), Cl.MEM_PROPERTIES));
        s.refuses(
                Cl.INVALID_PROPERTY,
                "clCreateBufferWithProperties",
                s.context(),
                new long[] {0x7777, 1, 0},
                0,
                8,
                null);
    }

    private static void readWrite(Session s) {
        MemorySegment initial = s.ints(1, 2, 3, 4, 5);
        long buffer = s.buffer(initial);
        initial.fill((byte) 0);
        s.enqueue("clEnqueueWriteBuffer", buffer, true, 4, 8, s.ints(-20, -30));
        MemorySegment part = s.ints(-1, -1, -1);
        s.enqueue("clEnqueueReadBuffer", buffer, true, 8, 8, part);
        Expect.ints("the part read", part, -30, 4, -1);
        Expect.ints("the buffer", s.read(buffer), 1, -20, -30, 4, 5);
    }

    private static void ranges(Session s) {
        long buffer = s.buffer(1, 2);
        MemorySegment host = s.allocate(64);
        s.refusesToEnqueue(Cl.INVALID_VALUE, "clEnqueueReadBuffer", buffer, true, 4, 5, host);
        s.refusesToEnqueue(Cl.INVALID_VALUE, "clEnqueueWriteBuffer", buffer, true, 0, 9, host);
        s.refusesToEnqueue(Cl.INVALID_VALUE, "clEnqueueReadBuffer", buffer, true, 0, 4, null);
        s.refusesToEnqueue(Cl.INVALID_VALUE, "clEnqueueMapBuffer", buffer, true, Cl.MAP_READ, 4, 8);
        s.refusesToEnqueue(Cl.INVALID_MEM_OBJECT, "clEnqueueReadBuffer", 0, true, 0, 4, host);
        // The sum of this offset and size wraps round to a small number.
        s.refusesToEnqueue(Cl.INVALID_VALUE, "clEnqueueReadBuffer", buffer, true, -4L, 8, host);
        Expect.ints("the buffer after refused calls", s.read(buffer), 1, 2);
    }

    private static void hostAccess(Session s) {
        long readOnly = s.memory("clCreateBuffer", Cl.MEM_HOST_READ_ONLY, 4, null);
        long writeOnly = s.memory("clCreateBuffer", Cl.MEM_HOST_WRITE_ONLY, 4, null);
        s.refusesToEnqueue(Cl.INVALID_OPERATION, "clEnqueueWriteBuffer", readOnly, true, 0, 4, s.ints(0));
        s.refusesToEnqueue(Cl.INVALID_OPERATION, "clEnqueueReadBuffer", writeOnly, true, 0, 4, s.ints(0));
        s.refusesToEnqueue(Cl.INVALID_OPERATION, "clEnqueueMapBuffer", readOnly, true, Cl.MAP_WRITE, 0, 4);
        s.enqueue("clEnqueueWriteBuffer", writeOnly, true, 0, 4, s.ints(9));
        s.enqueue("clEnqueueCopyBuffer", writeOnly, readOnly, 0, 0, 4);
        Expect.ints("the copy", s.read(readOnly), 9);
    }

    private static void copy(Session s) {
        long target = s.buffer(0, 0, 0, 0, 0);
        s.enqueue("clEnqueueCopyBuffer", s.buffer(1, 2, -3, -4), target, 8, 4, 8);
        s.enqueue("clEnqueueCopyBuffer", target, target, 4, 12, 8);
        Expect.ints("the target", s.read(target), 0, -3, -4, -3, -4);
        s.refusesToEnqueue(Cl.MEM_COPY_OVERLAP, "clEnqueueCopyBuffer", target, target, 0, 4, 8);
        s.refusesToEnqueue(Cl.INVALID_VALUE, "clEnqueueCopyBuffer", target, target, 0, 16, 8);
    }

    private static void fill(Session s) {
        long buffer = s.buffer(new int[8]);
        MemorySegment pattern = s.ints(7, 8);
        s.enqueue("clEnqueueFillBuffer", buffer, pattern, 8, 8, 16);
        // The call has taken a copy.
        pattern.fill((byte) 0);
        s.enqueue("clEnqueueFillBuffer", buffer, s.ints(0x01), 1, 28, 4);
        Expect.ints("the buffer", s.read(buffer), 0, 0, 7, 8, 7, 8, 0, 0x01010101);
        s.refusesToEnqueue(Cl.INVALID_VALUE, "clEnqueueFillBuffer", buffer, pattern, 3, 0, 6);
        s.refusesToEnqueue(Cl.INVALID_VALUE, "clEnqueueFillBuffer", buffer, pattern, 8, 4, 8);
    }

    /** The buffers are two slices of two rows of three ints. */
    private static void rectangles(Session s) {
        long buffer = s.buffer(IntStream.range(0, 12).toArray());
        MemorySegment host = s.allocate(32);
        s.enqueue(
                "clEnqueueReadBufferRect",
                buffer,
                true,
                new long[] {4, 0, 0},
                ORIGIN,
                new long[] {8, 2, 2},
                12,
                24,
                0,
                0,
                host);
        Expect.ints("the box read", host, 1, 2, 4, 5, 7, 8, 10, 11);
        s.enqueue(
                "clEnqueueWriteBufferRect",
                buffer,
                true,
                new long[] {0, 0, 1},
                new long[] {4, 0, 0},
                new long[] {4, 2, 1},
                12,
                24,
                8,
                0,
                s.ints(0, -1, 0, -2));
        Expect.ints("the buffer", s.read(buffer), 0, 1, 2, 3, 4, 5, -1, 7, 8, -2, 10, 11);
        long target = s.buffer(new int[6]);
        s.enqueue(
                "clEnqueueCopyBufferRect",
                buffer,
                target,
                new long[] {0, 0, 1},
                new long[] {0, 1, 0},
                new long[] {8, 2, 1},
                12,
                24,
                8,
                0);
        Expect.ints("the copy", s.read(target), 0, 0, -1, 7, -2, 10);
        s.refusesToEnqueue(
                Cl.INVALID_VALUE,
                "clEnqueueReadBufferRect",
                buffer,
                true,
                ORIGIN,
                ORIGIN,
                new long[] {8, 2, 1},
                4,
                0,
                0,
                0,
                host);
        s.refusesToEnqueue(
                Cl.MEM_COPY_OVERLAP,
                "clEnqueueCopyBufferRect",
                buffer,
                buffer,
                ORIGIN,
                new long[] {4, 0, 0},
                new long[] {8, 2, 1},
                12,
                24,
                12,
                24);
    }

    private static void map(Session s) {
        long buffer = s.buffer(1, 2, 3, 4);
        MemorySegment view =
                CallsByName.at(s.enqueue("clEnqueueMapBuffer", buffer, true, Cl.MAP_READ | Cl.MAP_WRITE, 4, 8), 8);
        Expect.ints("the mapped part", view, 2, 3);
        Expect.equal("CL_MEM_MAP_COUNT", s.number("clGetMemObjectInfo", buffer, Cl.MEM_MAP_COUNT), 1);
        view.set(JAVA_INT, 4, 33);
        s.refusesToEnqueue(Cl.INVALID_VALUE, "clEnqueueUnmapMemObject", buffer, s.ints(0));
        s.enqueue("clEnqueueUnmapMemObject", buffer, view);
        Expect.ints("the buffer", s.read(buffer), 1, 2, 33, 4);
    }

    private static void hostPointer(Session s) {
        MemorySegment host = s.ints(1, 2, 3, 4);
        long buffer = s.memory("clCreateBuffer", Cl.MEM_USE_HOST_PTR, 16, host);
        Expect.equal("CL_MEM_HOST_PTR", s.number("clGetMemObjectInfo", buffer, Cl.MEM_HOST_PTR), host.address());
        s.enqueue("clEnqueueFillBuffer", buffer, s.ints(9), 4, 8, 4);
        long mapped = s.enqueue("clEnqueueMapBuffer", buffer, true, Cl.MAP_READ, 4, 12);
        Expect.equal("the mapped address", mapped, host.address() + 4);
        Expect.ints("the host's memory", host, 1, 2, 9, 4);
        s.enqueue("clEnqueueUnmapMemObject", buffer, mapped);
    }

    private static void subBuffer(Session s) {
        long origin = s.deviceInfo(Cl.DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
        long parent = s.buffer(s.allocate(origin + 12));
        long part = s.own(
                "clReleaseMemObject",
                s.call("clCreateSubBuffer", parent, 0, Cl.BUFFER_CREATE_TYPE_REGION, new long[] {origin, 8}));
        Expect.equal("CL_MEM_OFFSET", s.number("clGetMemObjectInfo", part, Cl.MEM_OFFSET), origin);
        Expect.equal("its parent", s.number("clGetMemObjectInfo", part, Cl.MEM_ASSOCIATED_MEMOBJECT), parent);
        s.enqueue("clEnqueueWriteBuffer", part, true, 0, 8, s.ints(5, 6));
        Expect.ints("the parent's end", s.read(parent).asSlice(origin - 4), 0, 5, 6, 0);
        s.refuses(Cl.INVALID_VALUE, "clCreateSubBuffer", parent, 0, Cl.BUFFER_CREATE_TYPE_REGION, new long[] {origin, 16
        });
        s.refuses(
                Cl.MISALIGNED_SUB_BUFFER_OFFSET,
                "clCreateSubBuffer",
                parent,
                0,
                Cl.BUFFER_CREATE_TYPE_REGION,
                new long[] {1, 4});
        s.refuses(Cl.INVALID_MEM_OBJECT, "clCreateSubBuffer", part, 0, Cl.BUFFER_CREATE_TYPE_REGION, new long[] {0, 4});
    }

    private static void migrate(Session s) {
        long[] buffers = {s.buffer(1, 2)};
        s.enqueue("clEnqueueMigrateMemObjects", 1, buffers, 0);
        s.enqueue("clEnqueueMigrateMemObjects", 1, buffers, Cl.MIGRATE_MEM_OBJECT_HOST);
        Expect.ints("the buffer", s.read(buffers[0]), 1, 2);
        s.refusesToEnqueue(Cl.INVALID_VALUE, "clEnqueueMigrateMemObjects", 0, buffers, 0);
    }

    private static void destructorCallbacks(Session s) {
        long buffer = s.call("clCreateBuffer", s.context(), 0, 4, null);
        RecordingCallback callback = RecordingCallback.ofObject();
        s.call("clSetMemObjectDestructorCallback", buffer, callback.function, 1);
        s.call("clSetMemObjectDestructorCallback", buffer, callback.function, 2);
        s.call("clRetainMemObject", buffer);
        s.call("clReleaseMemObject", buffer);
        callback.expectNoCall();
        s.call("clReleaseMemObject", buffer);
        callback.expect(buffer, 2);
        callback.expect(buffer, 1);
    }
}
