package dev.cruller.backend.exec;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * The loads and stores of scalar code. A new kernel is interpreted, and then calls these as compiled code, where the
 * segment's own methods would be a hundred times slower. Their local variable makes C1 call them too. C2 inlines them.
 */
public final class Segments {
    private Segments() {}

    public static byte getByte(MemorySegment segment, long position, int skipped) {
        long at = position + skipped;
        return segment.get(ValueLayout.JAVA_BYTE, at);
    }

    public static void set(MemorySegment segment, long position, int skipped, byte value) {
        long at = position + skipped;
        segment.set(ValueLayout.JAVA_BYTE, at, value);
    }

    public static short getShort(MemorySegment segment, long position, int skipped) {
        long at = position + skipped;
        return segment.get(ValueLayout.JAVA_SHORT_UNALIGNED, at);
    }

    public static void set(MemorySegment segment, long position, int skipped, short value) {
        long at = position + skipped;
        segment.set(ValueLayout.JAVA_SHORT_UNALIGNED, at, value);
    }

    public static int getInt(MemorySegment segment, long position, int skipped) {
        long at = position + skipped;
        return segment.get(ValueLayout.JAVA_INT_UNALIGNED, at);
    }

    public static void set(MemorySegment segment, long position, int skipped, int value) {
        long at = position + skipped;
        segment.set(ValueLayout.JAVA_INT_UNALIGNED, at, value);
    }

    public static long getLong(MemorySegment segment, long position, int skipped) {
        long at = position + skipped;
        return segment.get(ValueLayout.JAVA_LONG_UNALIGNED, at);
    }

    public static void set(MemorySegment segment, long position, int skipped, long value) {
        long at = position + skipped;
        segment.set(ValueLayout.JAVA_LONG_UNALIGNED, at, value);
    }

    public static float getFloat(MemorySegment segment, long position, int skipped) {
        long at = position + skipped;
        return segment.get(ValueLayout.JAVA_FLOAT_UNALIGNED, at);
    }

    public static void set(MemorySegment segment, long position, int skipped, float value) {
        long at = position + skipped;
        segment.set(ValueLayout.JAVA_FLOAT_UNALIGNED, at, value);
    }

    public static double getDouble(MemorySegment segment, long position, int skipped) {
        long at = position + skipped;
        return segment.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, at);
    }

    public static void set(MemorySegment segment, long position, int skipped, double value) {
        long at = position + skipped;
        segment.set(ValueLayout.JAVA_DOUBLE_UNALIGNED, at, value);
    }
}
