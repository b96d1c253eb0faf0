package dev.cruller.abi;

import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.ClEvent;
import dev.cruller.runtime.ClMemory;
import dev.cruller.runtime.ClQueue;
import dev.cruller.runtime.ImageShape;
import dev.cruller.runtime.api.BufferCommands;
import dev.cruller.runtime.api.ImageCommands;
import dev.cruller.runtime.api.Mapped;
import dev.cruller.runtime.api.MemoryObjects;
import dev.cruller.runtime.api.Placement;

/** The commands that read, write, copy, fill and map memory objects. */
final class TransferCalls {
    private TransferCalls() {}

    static void run(Call call) {
        call.enqueued(enqueue(call, call.queue()));
    }

    private static ClEvent enqueue(Call call, ClQueue queue) {
        return switch (call.entry()) {
            case clEnqueueReadBuffer ->
                BufferCommands.read(
                        queue, call.memory(), call.flag(), call.word(), call.word(), call.host(), call.waits());
            case clEnqueueWriteBuffer ->
                BufferCommands.write(
                        queue, call.memory(), call.flag(), call.word(), call.word(), call.host(), call.waits());
            case clEnqueueCopyBuffer ->
                BufferCommands.copy(
                        queue, call.memory(), call.memory(), call.word(), call.word(), call.word(), call.waits());
            case clEnqueueFillBuffer ->
                BufferCommands.fill(
                        queue, call.memory(), call.host(), call.word(), call.word(), call.word(), call.waits());
            case clEnqueueReadBufferRect, clEnqueueWriteBufferRect -> hostRectangle(call, queue);
            case clEnqueueCopyBufferRect -> copyRectangle(call, queue);
            case clEnqueueMapBuffer -> {
                Mapped mapped = BufferCommands.map(
                        queue, call.memory(), call.flag(), call.word(), call.word(), call.word(), call.waits());
                call.returns(mapped.bytes().address());
                yield mapped.event();
            }
            case clEnqueueReadImage ->
                ImageCommands.read(
                        queue,
                        call.memory(),
                        call.flag(),
                        call.extent(),
                        call.extent(),
                        call.word(),
                        call.word(),
                        call.host(),
                        call.waits());
            case clEnqueueWriteImage ->
                ImageCommands.write(
                        queue,
                        call.memory(),
                        call.flag(),
                        call.extent(),
                        call.extent(),
                        call.word(),
                        call.word(),
                        call.host(),
                        call.waits());
            case clEnqueueFillImage ->
                ImageCommands.fill(queue, call.memory(), call.host(), call.extent(), call.extent(), call.waits());
            case clEnqueueCopyImage ->
                ImageCommands.copy(
                        queue, call.memory(), call.memory(), call.extent(), call.extent(), call.extent(), call.waits());
            case clEnqueueCopyImageToBuffer ->
                ImageCommands.copyToBuffer(
                        queue, call.memory(), call.memory(), call.extent(), call.extent(), call.word(), call.waits());
            case clEnqueueCopyBufferToImage ->
                ImageCommands.copyFromBuffer(
                        queue, call.memory(), call.memory(), call.word(), call.extent(), call.extent(), call.waits());
            case clEnqueueMapImage -> mapImage(call, queue);
            case clEnqueueUnmapMemObject -> MemoryObjects.unmap(queue, call.memory(), call.word(), call.waits());
            case clEnqueueMigrateMemObjects ->
                MemoryObjects.migrate(queue, call.list(HandleType.MEMORY), call.word(), call.waits());
            default -> throw call.misrouted();
        };
    }

    private static ClEvent hostRectangle(Call call, ClQueue queue) {
        ClMemory buffer = call.memory();
        boolean blocking = call.flag();
        Extent bufferOrigin = call.extent();
        Extent hostOrigin = call.extent();
        Extent region = call.extent();
        Placement inBuffer = new Placement(bufferOrigin, call.word(), call.word());
        Placement inHost = new Placement(hostOrigin, call.word(), call.word());
        return call.entry() == EntryPoint.clEnqueueReadBufferRect
                ? BufferCommands.readRect(queue, buffer, blocking, inBuffer, inHost, region, call.host(), call.waits())
                : BufferCommands.writeRect(
                        queue, buffer, blocking, inBuffer, inHost, region, call.host(), call.waits());
    }

    private static ClEvent copyRectangle(Call call, ClQueue queue) {
        ClMemory source = call.memory();
        ClMemory target = call.memory();
        Extent sourceOrigin = call.extent();
        Extent targetOrigin = call.extent();
        Extent region = call.extent();
        Placement inSource = new Placement(sourceOrigin, call.word(), call.word());
        Placement inTarget = new Placement(targetOrigin, call.word(), call.word());
        return BufferCommands.copyRect(queue, source, target, inSource, inTarget, region, call.waits());
    }

    private static ClEvent mapImage(Call call, ClQueue queue) {
        ClMemory image = call.memory();
        boolean blocking = call.flag();
        long flags = call.word();
        Extent origin = call.extent();
        Extent region = call.extent();
        long rowPitch = call.pointer();
        long slicePitch = ImageShape.hasSlices(image.type()) ? call.pointer() : call.word();
        Mapped mapped = ImageCommands.map(queue, image, blocking, flags, origin, region, call.waits());
        HostMemory.writeLong(rowPitch, mapped.rowPitch());
        HostMemory.writeLong(slicePitch, mapped.slicePitch());
        call.returns(mapped.bytes().address());
        return mapped.event();
    }
}
