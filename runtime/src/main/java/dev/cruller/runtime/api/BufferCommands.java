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

import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.ClEvent;
import dev.cruller.runtime.ClMemory;
import dev.cruller.runtime.ClQueue;
import dev.cruller.runtime.Transfer;
import dev.cruller.runtime.Work;
import dev.cruller.runtime.memory.Box;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The commands on buffers. */
public final class BufferCommands {
    private static final String HOST = "host memory";

    private BufferCommands() {}

    public static ClEvent read(
            ClQueue queue,
            ClMemory buffer,
            boolean blocking,
            long offset,
            long size,
            MemorySegment host,
            List<ClEvent> waits) {
        Box source = row(Checks.buffer(queue, buffer).bytes(), offset, size, "buffer");
        Box target = row(Checks.host(host, blocking, true), 0, size, HOST);
        Checks.hostMayRead(buffer);
        return Checks.enqueue(
                queue, CL_COMMAND_READ_BUFFER, blocking, List.of(buffer), waits, new Transfer.Copy(source, target));
    }

    public static ClEvent write(
            ClQueue queue,
            ClMemory buffer,
            boolean blocking,
            long offset,
            long size,
            MemorySegment host,
            List<ClEvent> waits) {
        Box target = row(Checks.buffer(queue, buffer).bytes(), offset, size, "buffer");
        Box source = row(Checks.host(host, blocking, false), 0, size, HOST);
        Checks.hostMayWrite(buffer);
        return Checks.enqueue(
                queue, CL_COMMAND_WRITE_BUFFER, blocking, List.of(buffer), waits, new Transfer.Copy(source, target));
    }

    public static ClEvent copy(
            ClQueue queue,
            ClMemory source,
            ClMemory target,
            long sourceOffset,
            long targetOffset,
            long size,
            List<ClEvent> waits) {
        checkPair(queue, source, target);
        Box from = row(source.bytes(), sourceOffset, size, "source buffer");
        Box to = row(target.bytes(), targetOffset, size, "target buffer");
        if (source.root().equals(target.root())) {
            Checks.disjoint(from, to);
        }
        return Checks.enqueue(
                queue, CL_COMMAND_COPY_BUFFER, false, List.of(source, target), waits, new Transfer.Copy(from, to));
    }

    public static ClEvent fill(
            ClQueue queue,
            ClMemory buffer,
            MemorySegment pattern,
            long patternSize,
            long offset,
            long size,
            List<ClEvent> waits) {
        Box target = row(Checks.buffer(queue, buffer).bytes(), offset, size, "buffer");
        byte[] bytes = Checks.pattern(pattern, patternSize, offset, size);
        return Checks.enqueue(
                queue, CL_COMMAND_FILL_BUFFER, false, List.of(buffer), waits, new Transfer.Fill(target, bytes));
    }

    public static ClEvent readRect(
            ClQueue queue,
            ClMemory buffer,
            boolean blocking,
            Placement inBuffer,
            Placement inHost,
            Extent region,
            MemorySegment host,
            List<ClEvent> waits) {
        Box source = Rectangles.locateWholeRows(Checks.buffer(queue, buffer).bytes(), inBuffer, region, "buffer");
        Box target = Rectangles.locateWholeRows(Checks.host(host, blocking, true), inHost, region, HOST);
        Checks.hostMayRead(buffer);
        Work work = new Transfer.Copy(source, target);
        return Checks.enqueue(queue, CL_COMMAND_READ_BUFFER_RECT, blocking, List.of(buffer), waits, work);
    }

    public static ClEvent writeRect(
            ClQueue queue,
            ClMemory buffer,
            boolean blocking,
            Placement inBuffer,
            Placement inHost,
            Extent region,
            MemorySegment host,
            List<ClEvent> waits) {
        Box target = Rectangles.locateWholeRows(Checks.buffer(queue, buffer).bytes(), inBuffer, region, "buffer");
        Box source = Rectangles.locateWholeRows(Checks.host(host, blocking, false), inHost, region, HOST);
        Checks.hostMayWrite(buffer);
        Work work = new Transfer.Copy(source, target);
        return Checks.enqueue(queue, CL_COMMAND_WRITE_BUFFER_RECT, blocking, List.of(buffer), waits, work);
    }

    public static ClEvent copyRect(
            ClQueue queue,
            ClMemory source,
            ClMemory target,
            Placement inSource,
            Placement inTarget,
            Extent region,
            List<ClEvent> waits) {
        checkPair(queue, source, target);
        Box from = Rectangles.locateWholeRows(source.bytes(), inSource, region, "source buffer");
        Box to = Rectangles.locateWholeRows(target.bytes(), inTarget, region, "target buffer");
        Checks.require(
                !source.equals(target) || (from.rowPitch() == to.rowPitch() && from.slicePitch() == to.slicePitch()),
                CL_INVALID_VALUE,
                "a copy within one buffer must have the same pitches on both sides");
        if (source.root().equals(target.root())) {
            Checks.disjoint(from, to);
        }
        Work work = new Transfer.Copy(from, to);
        return Checks.enqueue(queue, CL_COMMAND_COPY_BUFFER_RECT, false, List.of(source, target), waits, work);
    }

    public static Mapped map(
            ClQueue queue, ClMemory buffer, boolean blocking, long flags, long offset, long size, List<ClEvent> waits) {
        MemorySegment bytes = Checks.range(Checks.buffer(queue, buffer).bytes(), offset, size, "buffer");
        Checks.require(size != 0, CL_INVALID_VALUE, "the range to map is empty");
        ClEvent event = MemoryObjects.map(queue, CL_COMMAND_MAP_BUFFER, buffer, blocking, flags, Box.of(bytes), waits);
        return new Mapped(bytes, 0, 0, event);
    }

    private static void checkPair(ClQueue queue, ClMemory source, ClMemory target) {
        queue.checkAlive();
        Checks.buffer(source);
        Checks.buffer(queue, target);
        Checks.sameContext(queue.context(), source);
    }

    private static Box row(MemorySegment whole, long offset, long size, String name) {
        return Box.of(Checks.range(whole, offset, size, name));
    }
}
