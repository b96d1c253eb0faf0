package dev.cruller.runtime.intel;

import dev.cruller.runtime.ClBuffer;
import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.ClImage;
import dev.cruller.runtime.ClMemory;
import dev.cruller.runtime.ImageFormat;
import java.lang.foreign.MemorySegment;

public final class DirectMemory {
    /** clMapBufferIntel and clMapBufferGTTIntel. */
    public static MemorySegment map(ClMemory memory) {
        throw new UnsupportedOperationException();
    }

    public static void unmap(ClMemory memory) {
        throw new UnsupportedOperationException();
    }

    /** clPinBufferIntel and clUnpinBufferIntel: memory never moves. */
    public static void pin(ClMemory memory) {
        throw new UnsupportedOperationException();
    }

    /** Wraps the whole of a mapped file. The caller unmaps it in onDestroy. */
    public static ClBuffer importBuffer(ClContext context, MemorySegment mapping) {
        throw new UnsupportedOperationException();
    }

    public static ClImage importImage(ClContext context, MemorySegment mapping, long offset, int type, ImageFormat format, long width, long height, long rowPitch) {
        throw new UnsupportedOperationException();
    }

    /**
     * clGetMemObjectFdIntel: moves an object's bytes into a mapped file of size() bytes that the caller made, and unmaps
     * in onDestroy. Refused for an object that is mapped, has or is a child, or uses host memory.
     */
    public static void export(ClContext context, ClMemory memory, MemorySegment mapping) {
        throw new UnsupportedOperationException();
    }

}
