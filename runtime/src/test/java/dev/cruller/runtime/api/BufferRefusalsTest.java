package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_BUFFER_CREATE_TYPE_REGION;
import static dev.cruller.runtime.Cl.CL_DEVICE_MAX_MEM_ALLOC_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_BUFFER_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_CONTEXT;
import static dev.cruller.runtime.Cl.CL_INVALID_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_INVALID_MEM_OBJECT;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_PIPE_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_PROPERTY;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_MAP_READ;
import static dev.cruller.runtime.Cl.CL_MAP_WRITE;
import static dev.cruller.runtime.Cl.CL_MAP_WRITE_INVALIDATE_REGION;
import static dev.cruller.runtime.Cl.CL_MEM_ALLOC_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MEM_COPY_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MEM_COPY_OVERLAP;
import static dev.cruller.runtime.Cl.CL_MEM_HOST_NO_ACCESS;
import static dev.cruller.runtime.Cl.CL_MEM_HOST_READ_ONLY;
import static dev.cruller.runtime.Cl.CL_MEM_HOST_WRITE_ONLY;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_ALLOCATION_FAILURE;
import static dev.cruller.runtime.Cl.CL_MEM_READ_ONLY;
import static dev.cruller.runtime.Cl.CL_MEM_READ_WRITE;
import static dev.cruller.runtime.Cl.CL_MEM_SIZE;
import static dev.cruller.runtime.Cl.CL_MEM_SVM_ATOMICS;
import static dev.cruller.runtime.Cl.CL_MEM_USE_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MEM_WRITE_ONLY;
import static dev.cruller.runtime.Cl.CL_MISALIGNED_SUB_BUFFER_OFFSET;
import static dev.cruller.runtime.Cl.CL_PIPE_PACKET_SIZE;
import static dev.cruller.runtime.api.Rig.NOW;
import static dev.cruller.runtime.api.Rig.NULL;
import static dev.cruller.runtime.api.Rig.RGBA8;
import static dev.cruller.runtime.api.Rig.at;
import static dev.cruller.runtime.api.Rig.list;
import static dev.cruller.runtime.api.Rig.number;
import static dev.cruller.runtime.api.Rig.plane;
import static dev.cruller.runtime.api.Rig.released;

import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClImage;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.ClPipe;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;

/** The errors of the calls about buffers, pipes and SVM. */
final class BufferRefusalsTest extends RefusalTable {
    private static final Placement START = new Placement(Extent.ZERO, 0, 0);
    private static final Extent SQUARE = at(4, 4, 1);

    private final ClBuffer buffer = watch(rig.buffer(0, 512));
    private final ClBuffer second = watch(rig.buffer(0, 512));
    private final ClBuffer part = Buffers.createSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, 128, 256);
    private final ClBuffer hostReads = watch(rig.buffer(CL_MEM_HOST_READ_ONLY | CL_MEM_READ_ONLY, 512));
    private final ClBuffer hostWrites = watch(rig.buffer(CL_MEM_HOST_WRITE_ONLY | CL_MEM_WRITE_ONLY, 512));
    private final ClBuffer hidden = watch(rig.buffer(CL_MEM_HOST_NO_ACCESS, 512));
    private final ClImage image = rig.image(0, RGBA8, plane(16, 16));
    private final ClPipe pipe = Pipes.create(context, 0, 4, 4, list());
    private final ClBuffer gone = released(rig.buffer(0, 512));

    @Override
    void describe() {
        creation();
        subBuffers();
        everyCommand();
        transfers();
        rectangles();
        fillsAndMaps();
        pipes();
        svm();
    }

    private void creation() {
        row("buffer in a released context", CL_INVALID_CONTEXT, () -> Buffers.create(goneContext, list(), 0, 4, NULL));
        row("buffer property", CL_INVALID_PROPERTY, () -> Buffers.create(context, list(1, 1, 0), 0, 4, NULL));
        create("unknown flag", CL_INVALID_VALUE, 1 << 6, 4, NULL);
        create("two kernel accesses", CL_INVALID_VALUE, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 4, NULL);
        create("two host accesses", CL_INVALID_VALUE, CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS, 4, NULL);
        create("use and copy", CL_INVALID_VALUE, CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR, 4, host);
        create("use and allocate", CL_INVALID_VALUE, CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR, 4, host);
        create("empty", CL_INVALID_BUFFER_SIZE, 0, 0, NULL);
        create(
                "too large",
                CL_INVALID_BUFFER_SIZE,
                0,
                number(Devices.info(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE)) + 1,
                NULL);
        create("the largest size_t", CL_INVALID_BUFFER_SIZE, 0, -1, NULL);
        create("nothing to use", CL_INVALID_HOST_PTR, CL_MEM_USE_HOST_PTR, 4, NULL);
        create("nothing to copy", CL_INVALID_HOST_PTR, CL_MEM_COPY_HOST_PTR, 4, NULL);
        create("a pointer for nothing", CL_INVALID_HOST_PTR, 0, 4, host);
        create("too little to copy", CL_INVALID_HOST_PTR, CL_MEM_COPY_HOST_PTR, 4097, host);
        create("use of the Java heap", CL_INVALID_HOST_PTR, CL_MEM_USE_HOST_PTR, 4, MemorySegment.ofArray(new int[1]));
        row("unknown memory query", CL_INVALID_VALUE, () -> MemoryObjects.info(buffer, 0));
        row("query of a released buffer", CL_INVALID_MEM_OBJECT, () -> MemoryObjects.info(gone, CL_MEM_SIZE));
        row("retain a released buffer", CL_INVALID_MEM_OBJECT, gone::retain);
        row("release a buffer twice", CL_INVALID_MEM_OBJECT, gone::release);
    }

    private void create(String name, int code, long flags, long size, MemorySegment pointer) {
        row("buffer: " + name, code, () -> Buffers.create(context, list(), flags, size, pointer));
    }

    private void subBuffers() {
        sub("of a released buffer", CL_INVALID_MEM_OBJECT, gone, 0, 0, 4);
        sub("of an image", CL_INVALID_MEM_OBJECT, image, 0, 0, 4);
        sub("of a sub-buffer", CL_INVALID_MEM_OBJECT, part, 0, 0, 4);
        sub("writable of read-only", CL_INVALID_VALUE, hostReads, CL_MEM_READ_WRITE, 0, 4);
        sub("readable of write-only", CL_INVALID_VALUE, hostWrites, CL_MEM_READ_ONLY, 0, 4);
        sub("host-writable of host-read-only", CL_INVALID_VALUE, hostReads, CL_MEM_HOST_WRITE_ONLY, 0, 4);
        sub("host-readable of host-write-only", CL_INVALID_VALUE, hostWrites, CL_MEM_HOST_READ_ONLY, 0, 4);
        sub("host-readable of hidden", CL_INVALID_VALUE, hidden, CL_MEM_HOST_READ_ONLY, 0, 4);
        sub("with a pointer flag", CL_INVALID_VALUE, buffer, CL_MEM_ALLOC_HOST_PTR, 0, 4);
        sub("empty", CL_INVALID_BUFFER_SIZE, buffer, 0, 0, 0);
        sub("past the end", CL_INVALID_VALUE, buffer, 0, 384, 129);
        sub("wrapping around", CL_INVALID_VALUE, buffer, 0, 128, -128);
        sub("misaligned", CL_MISALIGNED_SUB_BUFFER_OFFSET, buffer, 0, 64, 4);
        row("sub-buffer of an unknown type", CL_INVALID_VALUE, () -> Buffers.createSubBuffer(buffer, 0, 0, 0, 4));
    }

    private void sub(String name, int code, ClMemory parent, long flags, long origin, long size) {
        row(
                "sub-buffer " + name,
                code,
                () -> Buffers.createSubBuffer(parent, flags, CL_BUFFER_CREATE_TYPE_REGION, origin, size));
    }

    private interface Call {
        void on(ClQueue queue, ClMemory memory, List<ClEvent> waits);
    }

    private void everyCommand() {
        blocking("read", (q, m, w) -> Queues.enqueue(q, BufferCommands.read(q, m, 0, 4, host), true, w), hostWrites);
        blocking("write", (q, m, w) -> Queues.enqueue(q, BufferCommands.write(q, m, 0, 4, host), true, w), hostReads);
        blocking(
                "read rectangle",
                (q, m, w) -> Queues.enqueue(q, BufferCommands.readRect(q, m, START, START, SQUARE, host), true, w),
                hostWrites);
        blocking(
                "write rectangle",
                (q, m, w) -> Queues.enqueue(q, BufferCommands.writeRect(q, m, START, START, SQUARE, host), true, w),
                hostReads);
        blocking(
                "map to read",
                (q, m, w) -> Queues.enqueue(q, BufferCommands.map(q, m, CL_MAP_READ, 0, 4), true, w),
                hostWrites);
        blocking(
                "map to write",
                (q, m, w) -> Queues.enqueue(q, BufferCommands.map(q, m, CL_MAP_WRITE, 0, 4), true, w),
                hostReads);
        blocking(
                "map to replace",
                (q, m, w) -> Queues.enqueue(q, BufferCommands.map(q, m, CL_MAP_WRITE_INVALIDATE_REGION, 0, 4), true, w),
                hostReads);
        onBuffer("copy from", (q, m, w) -> Queues.enqueue(q, BufferCommands.copy(q, m, second, 0, 0, 4), false, w));
        onBuffer("copy to", (q, m, w) -> Queues.enqueue(q, BufferCommands.copy(q, second, m, 0, 0, 4), false, w));
        onBuffer(
                "copy rectangle from",
                (q, m, w) -> Queues.enqueue(q, BufferCommands.copyRect(q, m, second, START, START, SQUARE), false, w));
        onBuffer(
                "copy rectangle to",
                (q, m, w) -> Queues.enqueue(q, BufferCommands.copyRect(q, second, m, START, START, SQUARE), false, w));
        onBuffer("fill", (q, m, w) -> Queues.enqueue(q, BufferCommands.fill(q, m, host, 4, 0, 4), false, w));
        onBuffer(
                "native kernel",
                (q, m, w) ->
                        Queues.enqueue(q, Launches.nativeKernel(q, () -> host.fill((byte) 0), List.of(m)), false, w));
        objectCommand("migrate", (q, w) -> Queues.enqueue(q, MemoryObjects.migrate(q, List.of(buffer), 0), false, w));
        row(
                "migrate nothing",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, MemoryObjects.migrate(queue, List.of(), 0), false, NOW));
        row(
                "migrate a released buffer",
                CL_INVALID_MEM_OBJECT,
                () -> Queues.enqueue(queue, MemoryObjects.migrate(queue, List.of(buffer, gone), 0), false, NOW));
        row(
                "unknown migration flag",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, MemoryObjects.migrate(queue, List.of(buffer), 4), false, NOW));
    }

    private void onBuffer(String name, Call call) {
        objectCommand(name, (q, w) -> call.on(q, buffer, w));
        for (ClMemory wrong : List.of(gone, image, pipe)) {
            row(name + " a wrong " + wrong.noun(), CL_INVALID_MEM_OBJECT, () -> call.on(otherQueue, wrong, foreign));
        }
    }

    private void blocking(String name, Call call, ClMemory forbidden) {
        onBuffer(name, call);
        blockingCommand(name, (q, w) -> call.on(q, buffer, w));
        row(name + " against the host access", CL_INVALID_OPERATION, () -> call.on(queue, forbidden, foreign));
        row(name + " with no host access", CL_INVALID_OPERATION, () -> call.on(queue, hidden, NOW));
    }

    private void transfers() {
        long[][] ranges = {{509, 4}, {513, 0}, {0, 513}, {-4, 8}, {8, -4}, {Long.MAX_VALUE, Long.MAX_VALUE}};
        for (long[] range : ranges) {
            String name = " " + Arrays.toString(range);
            long offset = range[0];
            long size = range[1];
            row(
                    "read" + name,
                    CL_INVALID_VALUE,
                    () -> Queues.enqueue(queue, BufferCommands.read(queue, hidden, offset, size, host), true, NOW));
            row(
                    "write" + name,
                    CL_INVALID_VALUE,
                    () -> Queues.enqueue(queue, BufferCommands.write(queue, buffer, offset, size, host), true, NOW));
            row(
                    "copy from" + name,
                    CL_INVALID_VALUE,
                    () -> Queues.enqueue(
                            queue, BufferCommands.copy(queue, buffer, second, offset, 0, size), false, NOW));
            row(
                    "copy to" + name,
                    CL_INVALID_VALUE,
                    () -> Queues.enqueue(
                            queue, BufferCommands.copy(queue, buffer, second, 0, offset, size), false, NOW));
            row(
                    "fill" + name,
                    CL_INVALID_VALUE,
                    () -> Queues.enqueue(queue, BufferCommands.fill(queue, buffer, host, 1, offset, size), false, NOW));
            row(
                    "map" + name,
                    CL_INVALID_VALUE,
                    () -> Queues.enqueue(
                            queue, BufferCommands.map(queue, buffer, CL_MAP_READ, offset, size), true, NOW));
        }
        MemorySegment confined = Arena.ofConfined().allocate(4);
        row(
                "read to null",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, BufferCommands.read(queue, buffer, 0, 4, NULL), true, NOW));
        row(
                "write from null",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, BufferCommands.write(queue, buffer, 0, 4, NULL), true, NOW));
        row(
                "read to too little",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, BufferCommands.read(queue, buffer, 0, 4, host.asSlice(0, 3)), true, NOW));
        row(
                "read to read-only",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, BufferCommands.read(queue, buffer, 0, 4, host.asReadOnly()), true, NOW));
        row(
                "read later to confined",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, BufferCommands.read(queue, buffer, 0, 4, confined), false, NOW));
        row(
                "copy onto itself",
                CL_MEM_COPY_OVERLAP,
                () -> Queues.enqueue(queue, BufferCommands.copy(queue, buffer, buffer, 0, 3, 4), false, NOW));
        row(
                "copy onto its parent",
                CL_MEM_COPY_OVERLAP,
                () -> Queues.enqueue(queue, BufferCommands.copy(queue, part, buffer, 0, 125, 4), false, NOW));
    }

    private void rectangles() {
        rectangle("empty", START, at(4, 0, 1));
        rectangle("narrow rows", new Placement(Extent.ZERO, 3, 0), SQUARE);
        rectangle("narrow slices", new Placement(Extent.ZERO, 4, 12), SQUARE);
        rectangle("slices of part rows", new Placement(Extent.ZERO, 4, 18), SQUARE);
        rectangle("past the end", new Placement(at(0, 0, 256), 0, 0), SQUARE);
        rectangle("wrapping origin", new Placement(at(0, 1L << 62, 0), 0, 0), SQUARE);
        rectangle("wrapping pitch", new Placement(Extent.ZERO, 1L << 62, 0), SQUARE);
        row(
                "rectangle to null",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(
                        queue, BufferCommands.readRect(queue, buffer, START, START, SQUARE, NULL), true, NOW));
        row(
                "two pitches in one buffer",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(
                        queue,
                        BufferCommands.copyRect(
                                queue, buffer, buffer, START, new Placement(at(256, 0, 0), 8, 0), SQUARE),
                        false,
                        NOW));
        row(
                "overlapping rectangles",
                CL_MEM_COPY_OVERLAP,
                () -> Queues.enqueue(
                        queue,
                        BufferCommands.copyRect(queue, buffer, buffer, START, new Placement(at(3, 3, 0), 0, 0), SQUARE),
                        false,
                        NOW));
    }

    private void rectangle(String name, Placement bad, Extent region) {
        row(
                "read from a rectangle: " + name,
                CL_INVALID_VALUE,
                () -> Queues.enqueue(
                        queue, BufferCommands.readRect(queue, buffer, bad, START, region, host), true, NOW));
        row(
                "read to a rectangle: " + name,
                CL_INVALID_VALUE,
                () -> Queues.enqueue(
                        queue, BufferCommands.readRect(queue, buffer, START, bad, region, host), true, NOW));
        row(
                "write to a rectangle: " + name,
                CL_INVALID_VALUE,
                () -> Queues.enqueue(
                        queue, BufferCommands.writeRect(queue, buffer, bad, START, region, host), true, NOW));
        row(
                "write from a rectangle: " + name,
                CL_INVALID_VALUE,
                () -> Queues.enqueue(
                        queue, BufferCommands.writeRect(queue, buffer, START, bad, region, host), true, NOW));
        row(
                "copy from a rectangle: " + name,
                CL_INVALID_VALUE,
                () -> Queues.enqueue(
                        queue, BufferCommands.copyRect(queue, buffer, second, bad, START, region), false, NOW));
        row(
                "copy to a rectangle: " + name,
                CL_INVALID_VALUE,
                () -> Queues.enqueue(
                        queue, BufferCommands.copyRect(queue, buffer, second, START, bad, region), false, NOW));
    }

    private void fillsAndMaps() {
        row(
                "null pattern",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, BufferCommands.fill(queue, buffer, NULL, 4, 0, 4), false, NOW));
        for (long[] fill : new long[][] {{0, 0, 4}, {3, 0, 6}, {256, 0, 256}, {4, 2, 4}, {4, 0, 6}}) {
            row(
                    "pattern size, offset and size " + Arrays.toString(fill),
                    CL_INVALID_VALUE,
                    () -> Queues.enqueue(
                            queue, BufferCommands.fill(queue, buffer, host, fill[0], fill[1], fill[2]), false, NOW));
        }
        row(
                "map nothing",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, BufferCommands.map(queue, buffer, CL_MAP_READ, 0, 0), true, NOW));
        row(
                "unknown map flag",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, BufferCommands.map(queue, buffer, 8, 0, 4), true, NOW));
        row(
                "map to read and replace",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(
                        queue,
                        BufferCommands.map(queue, buffer, CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION, 0, 4),
                        true,
                        NOW));
        long address = rig.mapped(BufferCommands.map(queue, second, CL_MAP_READ, 8, 4))
                .view()
                .address();
        objectCommand("unmap", (q, w) -> Queues.enqueue(q, MemoryObjects.unmap(q, second, address), false, w));
        row(
                "unmap another address",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, MemoryObjects.unmap(queue, second, address + 1), false, NOW));
        row(
                "unmap another buffer",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, MemoryObjects.unmap(queue, buffer, address), false, NOW));
        row(
                "unmap a pipe",
                CL_INVALID_MEM_OBJECT,
                () -> Queues.enqueue(queue, MemoryObjects.unmap(queue, pipe, address), false, NOW));
    }

    private void pipes() {
        row("pipe in a released context", CL_INVALID_CONTEXT, () -> Pipes.create(goneContext, 0, 4, 4, list()));
        row("read-only pipe", CL_INVALID_VALUE, () -> Pipes.create(context, CL_MEM_READ_ONLY, 4, 4, list()));
        row("pipe properties", CL_INVALID_VALUE, () -> Pipes.create(context, 0, 4, 4, list(1, 1, 0)));
        row("empty packets", CL_INVALID_PIPE_SIZE, () -> Pipes.create(context, 0, 0, 4, list()));
        row("large packets", CL_INVALID_PIPE_SIZE, () -> Pipes.create(context, 0, 1025, 4, list()));
        row("no packets", CL_INVALID_PIPE_SIZE, () -> Pipes.create(context, 0, 4, 0, list()));
        row("huge pipe", CL_MEM_OBJECT_ALLOCATION_FAILURE, () -> Pipes.create(context, 0, 1024, -1, list()));
        row("pipe query of a buffer", CL_INVALID_MEM_OBJECT, () -> Pipes.info(buffer, CL_PIPE_PACKET_SIZE));
        row("unknown pipe query", CL_INVALID_VALUE, () -> Pipes.info(pipe, 0));
    }

    private void svm() {
        MemorySegment shared = Svm.allocate(context, 0, 64, 0);
        long address = shared.address();
        row("SVM in a released context", CL_INVALID_CONTEXT, () -> Svm.allocate(goneContext, 0, 4, 0));
        row("SVM with a buffer's flag", CL_INVALID_VALUE, () -> Svm.allocate(context, CL_MEM_ALLOC_HOST_PTR, 4, 0));
        row(
                "SVM with two accesses",
                CL_INVALID_VALUE,
                () -> Svm.allocate(context, CL_MEM_READ_ONLY | CL_MEM_READ_WRITE, 4, 0));
        row("coarse SVM with atomics", CL_INVALID_VALUE, () -> Svm.allocate(context, CL_MEM_SVM_ATOMICS, 4, 0));
        row("empty SVM", CL_INVALID_BUFFER_SIZE, () -> Svm.allocate(context, 0, 0, 0));
        row("odd SVM alignment", CL_INVALID_VALUE, () -> Svm.allocate(context, 0, 4, 12));
        row("large SVM alignment", CL_INVALID_VALUE, () -> Svm.allocate(context, 0, 4, 256));
        row("free the middle of SVM", CL_INVALID_VALUE, () -> Svm.free(context, address + 4));
        create("past its SVM", CL_INVALID_BUFFER_SIZE, CL_MEM_USE_HOST_PTR, 65, shared);
        command("SVM free", (q, w) -> Queues.enqueue(q, Svm.freeLater(q, list(address), null), false, w));
        blockingCommand("SVM copy", (q, w) -> Queues.enqueue(q, Svm.copy(q, host, shared, 4), true, w));
        command("SVM fill", (q, w) -> Queues.enqueue(q, Svm.fill(q, shared, host, 4, 4), false, w));
        blockingCommand("SVM map", (q, w) -> Queues.enqueue(q, Svm.map(q, CL_MAP_READ, address, 4), true, w));
        command("SVM unmap", (q, w) -> Queues.enqueue(q, Svm.unmap(q, address), false, w));
        command("SVM migrate", (q, w) -> Queues.enqueue(q, Svm.migrate(q, list(address), null, 0), false, w));
        row(
                "SVM copy to null",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, Svm.copy(queue, NULL, shared, 4), true, NOW));
        row(
                "SVM copy from null",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, Svm.copy(queue, shared, NULL, 4), true, NOW));
        row(
                "SVM copy past the end",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, Svm.copy(queue, host, shared, 65), true, NOW));
        row(
                "SVM copy onto itself",
                CL_MEM_COPY_OVERLAP,
                () -> Queues.enqueue(queue, Svm.copy(queue, shared.asSlice(2), shared, 4), true, NOW));
        row(
                "SVM fill of null",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, Svm.fill(queue, NULL, host, 4, 4), false, NOW));
        row(
                "misaligned SVM fill",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, Svm.fill(queue, shared.asSlice(2), host, 4, 4), false, NOW));
        row(
                "SVM fill of a part pattern",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, Svm.fill(queue, shared, host, 4, 6), false, NOW));
        row(
                "SVM map of null",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, Svm.map(queue, CL_MAP_READ, 0, 4), true, NOW));
        row(
                "SVM map of nothing",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, Svm.map(queue, CL_MAP_READ, address, 0), true, NOW));
        row(
                "unknown SVM map flag",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, Svm.map(queue, 8, address, 4), true, NOW));
        row("SVM unmap of null", CL_INVALID_VALUE, () -> Queues.enqueue(queue, Svm.unmap(queue, 0), false, NOW));
        row(
                "SVM migration of nothing",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, Svm.migrate(queue, list(), null, 0), false, NOW));
        row(
                "SVM migration past the end",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, Svm.migrate(queue, list(address), list(65), 0), false, NOW));
        row(
                "unknown SVM migration flag",
                CL_INVALID_VALUE,
                () -> Queues.enqueue(queue, Svm.migrate(queue, list(address), null, 4), false, NOW));
    }
}
