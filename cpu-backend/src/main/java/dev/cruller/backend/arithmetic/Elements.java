package dev.cruller.backend.arithmetic;

import dev.cruller.ir.Constant;
import dev.cruller.ir.Element;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Reads scalars from memory as the bits of a {@link Constant}. */
public final class Elements {
    private Elements() {}

    public static long read(MemorySegment memory, long offset, Element element) {
        return switch (element) {
            case I8 -> memory.get(ValueLayout.JAVA_BYTE, offset);
            case U8 -> memory.get(ValueLayout.JAVA_BYTE, offset) & 0xff;
            case I16 -> memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset);
            case U16 -> memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset) & 0xffff;
            case I32, F32 -> memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset);
            case I64, F64, POINTER -> memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset);
        };
    }
}
