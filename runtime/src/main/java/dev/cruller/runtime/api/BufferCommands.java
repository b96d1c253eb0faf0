package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_COMMAND_COPY_BUFFER;
import static dev.cruller.runtime.Cl.CL_COMMAND_COPY_BUFFER_RECT;
import static dev.cruller.runtime.Cl.CL_COMMAND_FILL_BUFFER;
import static dev.cruller.runtime.Cl.CL_COMMAND_MAP_BUFFER;
import static dev.cruller.runtime.Cl.CL_COMMAND_READ_BUFFER;
import static dev.cruller.runtime.Cl.CL_COMMAND_READ_BUFFER_RECT;
import static dev.cruller.runtime.Cl.CL_COMMAND_WRITE_BUFFER;
import static dev.cruller.runtime.Cl.CL_COMMAND_WRITE_BUFFER_RECT;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.memory.Box;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.MemorySegment;

/** The commands on buffers. */
public final class BufferCommands {
    private static final String HOST = "host memory";

    private BufferCommands() {}

    public static Command read(ClQueue queue, ClMemory buffer, long offset, long size, MemorySegment host) {
        Box source = row(Rules.buffer(queue, buffer).bytes(), offset, size, "buffer");
        Box target = row(Rules.host(queue.context(), host, true), 0, size, HOST);
        Rules.hostMayRead(buffer);
        return new Command.Copy(CL_COMMAND_READ_BUFFER, buffer, source, null, target);
    }

    public static Command write(ClQueue queue, ClMemory buffer, long offset, long size, MemorySegment host) {
        Box target = row(Rules.buffer(queue, buffer).bytes(), offset, size, "buffer");
        Box source = row(Rules.host(queue.context(), host, false), 0, size, HOST);
        Rules.hostMayWrite(buffer);
        return new Command.Copy(CL_COMMAND_WRITE_BUFFER, null, source, buffer, target);
    }

    public static Command copy(
            ClQueue queue, ClMemory source, ClMemory target, long sourceOffset, long targetOffset, long size) {
        checkPair(queue, source, target);
        Box from = row(source.bytes(), sourceOffset, size, "source buffer");
        Box to = row(target.bytes(), targetOffset, size, "target buffer");
        return Rules.copy(CL_COMMAND_COPY_BUFFER, source, from, target, to);
    }

    public static Command fill(
            ClQueue queue, ClMemory buffer, MemorySegment pattern, long patternSize, long offset, long size) {
        Box target = row(Rules.buffer(queue, buffer).bytes(), offset, size, "buffer");
        return new Command.Fill(
                CL_COMMAND_FILL_BUFFER,
                buffer,
                target,
                Rules.pattern(queue.context(), pattern, patternSize, offset, size));
    }

    /** As {@link #fill}, for the Java API, whose elements may have any size that divides the range's. */
    public static Command fillElements(ClQueue queue, ClMemory buffer, MemorySegment element, long offset, long size) {
        Box target = row(Rules.buffer(queue, buffer).bytes(), offset, size, "buffer");
        return new Command.Fill(CL_COMMAND_FILL_BUFFER, buffer, target, element.toArray(JAVA_BYTE));
    }

    public static Command readRect(
            ClQueue queue, ClMemory buffer, Placement inBuffer, Placement inHost, Extent region, MemorySegment host) {
        Box source = Rectangles.locateWholeRows(Rules.buffer(queue, buffer).bytes(), inBuffer, region, "buffer");
        Box target = Rectangles.locateWholeRows(Rules.host(queue.context(), host, true), inHost, region, HOST);
        Rules.hostMayRead(buffer);
        return new Command.Copy(CL_COMMAND_READ_BUFFER_RECT, buffer, source, null, target);
    }

    public static Command writeRect(
            ClQueue queue, ClMemory buffer, Placement inBuffer, Placement inHost, Extent region, MemorySegment host) {
        Box target = Rectangles.locateWholeRows(Rules.buffer(queue, buffer).bytes(), inBuffer, region, "buffer");
        Box source = Rectangles.locateWholeRows(Rules.host(queue.context(), host, false), inHost, region, HOST);
        Rules.hostMayWrite(buffer);
        return new Command.Copy(CL_COMMAND_WRITE_BUFFER_RECT, null, source, buffer, target);
    }

    public static Command copyRect(
            ClQueue queue, ClMemory source, ClMemory target, Placement inSource, Placement inTarget, Extent region) {
        checkPair(queue, source, target);
        Box from = Rectangles.locateWholeRows(source.bytes(), inSource, region, "source buffer");
        Box to = Rectangles.locateWholeRows(target.bytes(), inTarget, region, "target buffer");
        Rules.require(
                !source.equals(target) || (from.rowPitch() == to.rowPitch() && from.slicePitch() == to.slicePitch()),
                CL_INVALID_VALUE,
                "a copy within one buffer must have the same pitches on both sides");
        return Rules.copy(CL_COMMAND_COPY_BUFFER_RECT, source, from, target, to);
    }

    public static Command.Map map(ClQueue queue, ClMemory buffer, long flags, long offset, long size) {
        Box region = row(Rules.buffer(queue, buffer).bytes(), offset, size, "buffer");
        Rules.require(size != 0, CL_INVALID_VALUE, "the range to map is empty");
        return MemoryObjects.map(CL_COMMAND_MAP_BUFFER, buffer, flags, region);
    }

    private static void checkPair(ClQueue queue, ClMemory source, ClMemory target) {
        queue.checkAlive();
        Rules.buffer(source);
        Rules.buffer(queue, target);
        Rules.sameContext(queue.context(), source);
    }

    private static Box row(MemorySegment whole, long offset, long size, String name) {
        return Box.of(Rules.range(whole, offset, size, name));
    }
}
