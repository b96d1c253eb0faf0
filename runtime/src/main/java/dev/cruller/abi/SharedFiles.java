package dev.cruller.abi;

import static dev.cruller.runtime.Cl.CL_INVALID_BUFFER_SIZE;
import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;

import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClMemory;
import dev.cruller.runtime.intel.DirectMemory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Maps the file descriptors through which memory objects are shared, with Linux's C library. */
final class SharedFiles {
    private static final int MAP_SHARED = 1;
    private static final int MFD_CLOEXEC = 1;
    private static final int SEEK_SET = 0;
    private static final int SEEK_CUR = 1;
    private static final int SEEK_END = 2;

    /** The file behind each exported object, so that every export of it shares the same bytes. */
    private final Map<ClMemory, Integer> files = new HashMap<>();

    /** The first bytes of a file, which must have that many: touching a page past its end would end the process. */
    static MemorySegment map(int fd, long size) {
        if (size <= 0) {
            throw new ClException(CL_INVALID_BUFFER_SIZE, "the size is " + size + ", but must be positive");
        }
        long position = Libc.call("lseek", fd, 0, SEEK_CUR);
        long length = Libc.call("lseek", fd, 0, SEEK_END);
        Libc.call("lseek", fd, position, SEEK_SET);
        if (length >= 0 && length < size) {
            throw new ClException(
                    CL_INVALID_BUFFER_SIZE, "the size is " + size + ", but the file has " + length + " bytes");
        }
        long address = Libc.call("mmap", 0, size, Libc.PROT_READ_WRITE, MAP_SHARED, fd, 0);
        Call.require(address != Libc.MAP_FAILED, "file descriptor " + fd + " cannot be mapped for reading and writing");
        return HostMemory.at(address, size);
    }

    static void unmap(MemorySegment mapping) {
        Libc.call("munmap", mapping.address(), mapping.byteSize());
    }

    /** Moves an object's bytes into a file if they are not in one, and gives a descriptor for the host to close. */
    synchronized int export(ClContext context, ClMemory memory) {
        Integer fd = files.get(memory);
        if (fd == null) {
            fd = moveToFile(context, memory);
            files.put(memory, fd);
        }
        return checked(Libc.call("dup", fd));
    }

    private int moveToFile(ClContext context, ClMemory memory) {
        int fd;
        try (Arena arena = Arena.ofConfined()) {
            fd = checked(Libc.call("memfd_create", arena.allocateFrom("cruller").address(), MFD_CLOEXEC));
        }
        MemorySegment mapping = null;
        try {
            checked(Libc.call("ftruncate", fd, memory.size()));
            mapping = map(fd, memory.size());
            DirectMemory.export(context, memory, mapping);
        } catch (ClException e) {
            close(fd, mapping);
            throw e;
        }
        MemorySegment exported = mapping;
        memory.onDestroy(() -> {
            forget(memory);
            close(fd, exported);
        });
        return fd;
    }

    private synchronized void forget(ClMemory memory) {
        files.remove(memory);
    }

    private static void close(int fd, @Nullable MemorySegment mapping) {
        if (mapping != null) {
            unmap(mapping);
        }
        Libc.call("close", fd);
    }

    /** For a function that returns an int, which is negative on failure. */
    private static int checked(long result) {
        if ((int) result < 0) {
            throw new ClException(CL_OUT_OF_RESOURCES, "the system has no room for another shared file");
        }
        return (int) result;
    }
}
