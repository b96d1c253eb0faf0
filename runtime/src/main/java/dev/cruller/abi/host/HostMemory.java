package dev.cruller.abi.host;

import static dev.cruller.runtime.Cl.CL_OUT_OF_HOST_MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.runtime.ClException;
import java.lang.foreign.MemorySegment;

/** Reads and writes through the host's pointers, which are trusted as any C library trusts them. */
@SuppressWarnings("restricted")
public final class HostMemory {
    /** More than any allocation, yet small enough that adding it to an address cannot overflow. */
    private static final long UNBOUNDED = 1L << 56;

    private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private HostMemory() {}

    /** The memory from an address on, or {@code MemorySegment.NULL}. */
    public static MemorySegment from(long address) {
        return address == 0 ? MemorySegment.NULL : at(address, UNBOUNDED);
    }

    public static MemorySegment at(long address, long size) {
        return MemorySegment.ofAddress(address).reinterpret(size);
    }

    public static int readInt(long address) {
        return ALL.get(JAVA_INT_UNALIGNED, address);
    }

    public static long readLong(long address) {
        return ALL.get(JAVA_LONG_UNALIGNED, address);
    }

    public static long[] readLongs(long address, int count) {
        long[] values = new long[count];
        for (int i = 0; i < count; i++) {
            values[i] = readLong(address + (long) Long.BYTES * i);
        }
        return values;
    }

    public static byte[] readBytes(long address, long count) {
        if (count < 0 || count > Integer.MAX_VALUE - Long.BYTES) {
            throw new ClException(
                    CL_OUT_OF_HOST_MEMORY, Long.toUnsignedString(count) + " bytes is over the 2 GB limit");
        }
        byte[] bytes = new byte[(int) count];
        MemorySegment.copy(ALL, JAVA_BYTE, address, bytes, 0, bytes.length);
        return bytes;
    }

    /** Byte by byte: the JDK's own search reads whole words, and so could cross into a page that is not there. */
    public static long stringLength(long address) {
        long length = 0;
        while (ALL.get(JAVA_BYTE, address + length) != 0) {
            length++;
        }
        return length;
    }

    public static String readString(long address) {
        return new String(readBytes(address, stringLength(address)), UTF_8);
    }

    /** A list of names and values with its closing zero, or nothing for a null pointer. */
    public static long[] readProperties(long address) {
        if (address == 0) {
            return new long[0];
        }
        int length = 0;
        while (readLong(address + (long) Long.BYTES * length) != 0) {
            length += 2;
        }
        return readLongs(address, length + 1);
    }

    /** Does nothing for a null pointer, which is how C declines a result. */
    public static void writeInt(long address, int value) {
        if (address != 0) {
            ALL.set(JAVA_INT_UNALIGNED, address, value);
        }
    }

    /** Does nothing for a null pointer. */
    public static void writeLong(long address, long value) {
        if (address != 0) {
            ALL.set(JAVA_LONG_UNALIGNED, address, value);
        }
    }
}
