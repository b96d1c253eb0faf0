package dev.cruller.abi.call;

import dev.cruller.abi.host.HostMemory;
import dev.cruller.abi.table.EntryPoint;
import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.ImageLayout;
import dev.cruller.runtime.api.BufferCommands;
import dev.cruller.runtime.api.ImageCommands;
import dev.cruller.runtime.api.MemoryObjects;
import dev.cruller.runtime.api.Placement;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.scheduling.ClQueue;

/** The commands that read, write, copy, fill and map memory objects. */
final class TransferCalls {
    private TransferCalls() {}

    static void run(Call call) {
        ClQueue queue = call.queue();
        switch (call.entry()) {
            case clEnqueueCopyBuffer,
                    clEnqueueFillBuffer,
                    clEnqueueCopyBufferRect,
                    clEnqueueFillImage,
                    clEnqueueCopyImage,
                    clEnqueueCopyImageToBuffer,
                    clEnqueueCopyBufferToImage,
                    clEnqueueUnmapMemObject,
                    clEnqueueMigrateMemObjects -> call.enqueue(queue, onDevice(call, queue), false);
            case clEnqueueMapBuffer, clEnqueueMapImage -> map(call, queue);
            default -> {
                ClMemory memory = call.memory();
                boolean blocking = call.flag();
                call.enqueue(queue, withHost(call, queue, memory), blocking);
            }
        }
    }

    private static Command withHost(Call call, ClQueue queue, ClMemory memory) {
        return switch (call.entry()) {
            case clEnqueueReadBuffer -> BufferCommands.read(queue, memory, call.word(), call.word(), call.host());
            case clEnqueueWriteBuffer -> BufferCommands.write(queue, memory, call.word(), call.word(), call.host());
            case clEnqueueReadBufferRect, clEnqueueWriteBufferRect -> hostRectangle(call, queue, memory);
            case clEnqueueReadImage ->
                ImageCommands.read(queue, memory, call.extent(), call.extent(), call.word(), call.word(), call.host());
            case clEnqueueWriteImage ->
                ImageCommands.write(queue, memory, call.extent(), call.extent(), call.word(), call.word(), call.host());
            default -> throw call.misrouted();
        };
    }

    /** Takes the arguments of a command that the host has no part in, whether it is to be enqueued or recorded. */
    static Command onDevice(Call call, ClQueue queue) {
        return switch (call.entry()) {
            case clEnqueueCopyBuffer, clCommandCopyBufferKHR ->
                BufferCommands.copy(queue, call.memory(), call.memory(), call.word(), call.word(), call.word());
            case clEnqueueFillBuffer, clCommandFillBufferKHR ->
                BufferCommands.fill(queue, call.memory(), call.host(), call.word(), call.word(), call.word());
            case clEnqueueCopyBufferRect, clCommandCopyBufferRectKHR -> copyRectangle(call, queue);
            case clEnqueueFillImage, clCommandFillImageKHR ->
                ImageCommands.fill(queue, call.memory(), call.host(), call.extent(), call.extent());
            case clEnqueueCopyImage, clCommandCopyImageKHR ->
                ImageCommands.copy(queue, call.memory(), call.memory(), call.extent(), call.extent(), call.extent());
            case clEnqueueCopyImageToBuffer, clCommandCopyImageToBufferKHR ->
                ImageCommands.copyToBuffer(
                        queue, call.memory(), call.memory(), call.extent(), call.extent(), call.word());
            case clEnqueueCopyBufferToImage, clCommandCopyBufferToImageKHR ->
                ImageCommands.copyFromBuffer(
                        queue, call.memory(), call.memory(), call.word(), call.extent(), call.extent());
            case clEnqueueUnmapMemObject -> MemoryObjects.unmap(queue, call.memory(), call.word());
            case clEnqueueMigrateMemObjects -> MemoryObjects.migrate(queue, call.list(HandleType.MEMORY), call.word());
            default -> throw call.misrouted();
        };
    }

    private static Command hostRectangle(Call call, ClQueue queue, ClMemory buffer) {
        Extent bufferOrigin = call.extent();
        Extent hostOrigin = call.extent();
        Extent region = call.extent();
        Placement inBuffer = new Placement(bufferOrigin, call.word(), call.word());
        Placement inHost = new Placement(hostOrigin, call.word(), call.word());
        return call.entry() == EntryPoint.clEnqueueReadBufferRect
                ? BufferCommands.readRect(queue, buffer, inBuffer, inHost, region, call.host())
                : BufferCommands.writeRect(queue, buffer, inBuffer, inHost, region, call.host());
    }

    private static Command copyRectangle(Call call, ClQueue queue) {
        ClMemory source = call.memory();
        ClMemory target = call.memory();
        Extent sourceOrigin = call.extent();
        Extent targetOrigin = call.extent();
        Extent region = call.extent();
        Placement inSource = new Placement(sourceOrigin, call.word(), call.word());
        Placement inTarget = new Placement(targetOrigin, call.word(), call.word());
        return BufferCommands.copyRect(queue, source, target, inSource, inTarget, region);
    }

    private static void map(Call call, ClQueue queue) {
        ClMemory memory = call.memory();
        boolean blocking = call.flag();
        long flags = call.word();
        Command.Map map = call.entry() == EntryPoint.clEnqueueMapBuffer
                ? BufferCommands.map(queue, memory, flags, call.word(), call.word())
                : mapImage(call, queue, memory, flags);
        call.enqueue(queue, map, blocking);
        call.returns(map.view().address());
    }

    private static Command.Map mapImage(Call call, ClQueue queue, ClMemory image, long flags) {
        Extent origin = call.extent();
        Extent region = call.extent();
        long rowPitch = call.pointer();
        long slicePitch = ImageLayout.hasSlices(image.type()) ? call.pointer() : call.word();
        Command.Map map = ImageCommands.map(queue, image, flags, origin, region);
        HostMemory.writeLong(rowPitch, map.rowPitch());
        HostMemory.writeLong(slicePitch, map.slicePitch());
        return map;
    }
}
