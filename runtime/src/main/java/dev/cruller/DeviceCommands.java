package dev.cruller;

import dev.cruller.runtime.api.BufferCommands;
import dev.cruller.runtime.api.ImageCommands;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.MemorySegment;

/** The copies and fills that stay on the device, which a queue runs and a command buffer records. */
final class DeviceCommands {
    private DeviceCommands() {}

    static Command copy(ClQueue queue, Buffer<?> source, Buffer<?> target) {
        requireAlike(source.byteSize() == target.byteSize(), source, target);
        return BufferCommands.copy(
                queue, source.unwrap(), target.unwrap(), source.byteOffset(), target.byteOffset(), source.byteSize());
    }

    static Command copy(ClQueue queue, Window<?> source, Window<?> target) {
        requireAlike(source.byteExtent().equals(target.byteExtent()), source.region(), target.region());
        return BufferCommands.copyRect(
                queue,
                source.buffer().unwrap(),
                target.buffer().unwrap(),
                source.placement(),
                target.placement(),
                source.byteExtent());
    }

    static Command copy(ClQueue queue, Image source, Image target) {
        Region from = source.bounds();
        requireAlike(from.size().equals(target.bounds().size()), source, target);
        return ImageCommands.copy(
                queue,
                source.unwrap(),
                target.unwrap(),
                from.origin(),
                target.bounds().origin(),
                from.size());
    }

    static Command copy(ClQueue queue, Image source, Buffer<?> target) {
        requireAlike(source.byteSize() == target.byteSize(), source, target);
        Region part = source.bounds();
        return ImageCommands.copyToBuffer(
                queue, source.unwrap(), target.unwrap(), part.origin(), part.size(), target.byteOffset());
    }

    static Command copy(ClQueue queue, Buffer<?> source, Image target) {
        requireAlike(source.byteSize() == target.byteSize(), source, target);
        Region part = target.bounds();
        return ImageCommands.copyFromBuffer(
                queue, source.unwrap(), target.unwrap(), source.byteOffset(), part.origin(), part.size());
    }

    static Command fill(ClQueue queue, Buffer<?> buffer, Object value) {
        MemorySegment element = buffer.type().encodeElement(value);
        return BufferCommands.fillElements(queue, buffer.unwrap(), element, buffer.byteOffset(), buffer.byteSize());
    }

    static Command fill(ClQueue queue, Image image, double red, double green, double blue, double alpha) {
        MemorySegment colour = image.encodeColour(red, green, blue, alpha);
        Region part = image.bounds();
        return ImageCommands.fill(queue, image.unwrap(), colour, part.origin(), part.size());
    }

    private static void requireAlike(boolean alike, Object source, Object target) {
        if (!alike) {
            throw Calls.invalidValue("cannot copy between different sizes: " + source + " and " + target);
        }
    }
}
