package dev.cruller.abi.call;

import static dev.cruller.runtime.Cl.CL_INVALID_BUFFER_SIZE;
import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;

import dev.cruller.abi.host.HostMemory;
import dev.cruller.abi.host.Libc;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.intel.DirectMemory;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClMemory;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Maps the file descriptors through which memory objects are shared, with Linux's C library. */
final class SharedFiles {
    private static final int MAP_SHARED = 1;
    private static final int MFD_CLOEXEC = 1;
    private static final int SEEK_SET = 0;
    private static final int SEEK_CUR = 1;
    private static final int SEEK_END = 2;

    /** The file behind each exported object, so that every export of it shares the same bytes. */
    private final Map<ClMemory, OwnFile> files = new HashMap<>();

    /** The host may have closed the descriptor, and opened a file of its own under that number. */
    private record OwnFile(int fd, @Nullable Object identity) {
        OwnFile(int fd) {
            this(fd, identityOf(fd));
        }

        private static @Nullable Object identityOf(int fd) {
            try {
                return Files.readAttributes(Path.of("/proc/self/fd/" + fd), BasicFileAttributes.class)
                        .fileKey();
            } catch (IOException closed) {
                return null;
            }
        }

        boolean isOpen() {
            return Objects.equals(identity, identityOf(fd));
        }
    }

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
        OwnFile file = files.get(memory);
        if (file == null) {
            file = moveToFile(context, memory);
            files.put(memory, file);
        } else if (!file.isOpen()) {
            throw new ClException(CL_OUT_OF_RESOURCES, "the host has closed the descriptor of this object's file");
        }
        return checked(Libc.call("dup", file.fd()));
    }

    private OwnFile moveToFile(ClContext context, ClMemory memory) {
        int fd;
        try (Arena arena = Arena.ofConfined()) {
            fd = checked(Libc.call("memfd_create", arena.allocateFrom("cruller").address(), MFD_CLOEXEC));
        }
        OwnFile file = new OwnFile(fd);
        MemorySegment mapping = null;
        try {
            checked(Libc.call("ftruncate", fd, memory.size()));
            mapping = map(fd, memory.size());
            DirectMemory.export(context, memory, mapping);
        } catch (ClException e) {
            close(file, mapping);
            throw e;
        }
        MemorySegment exported = mapping;
        memory.onDestroy(() -> {
            forget(memory);
            close(file, exported);
        });
        return file;
    }

    private synchronized void forget(ClMemory memory) {
        files.remove(memory);
    }

    private static void close(OwnFile file, @Nullable MemorySegment mapping) {
        if (mapping != null) {
            unmap(mapping);
        }
        if (file.isOpen()) {
            Libc.call("close", file.fd());
        }
    }

    /** For a function that returns an int, which is negative on failure. */
    private static int checked(long result) {
        if ((int) result < 0) {
            throw new ClException(CL_OUT_OF_RESOURCES, "the system has no room for another shared file");
        }
        return (int) result;
    }
}
