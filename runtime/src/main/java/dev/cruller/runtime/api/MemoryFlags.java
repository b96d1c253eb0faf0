package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_INVALID_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_MEM_ACCESS_FLAGS_UNRESTRICTED_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_ALLOC_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MEM_COPY_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MEM_HOST_NO_ACCESS;
import static dev.cruller.runtime.Cl.CL_MEM_HOST_READ_ONLY;
import static dev.cruller.runtime.Cl.CL_MEM_HOST_WRITE_ONLY;
import static dev.cruller.runtime.Cl.CL_MEM_NO_ACCESS_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_READ_ONLY;
import static dev.cruller.runtime.Cl.CL_MEM_READ_WRITE;
import static dev.cruller.runtime.Cl.CL_MEM_USE_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MEM_WRITE_ONLY;

import dev.cruller.runtime.ClException;
import dev.cruller.runtime.memory.Confinement;
import dev.cruller.runtime.objects.Backing;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClMemory;
import java.lang.foreign.MemorySegment;

/** The rules for {@code cl_mem_flags}. */
final class MemoryFlags {
    static final long KERNEL_ACCESS = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;
    static final long HOST_ACCESS = CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
    static final long HOST_POINTER = CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;

    private static final long ANY_KERNEL_ACCESS = KERNEL_ACCESS | CL_MEM_NO_ACCESS_INTEL;

    private MemoryFlags() {}

    /** Rules flags by themselves, allowing some beyond the core ones. */
    static void check(long flags, long further) {
        Rules.knownFlags(flags, KERNEL_ACCESS | HOST_ACCESS | HOST_POINTER | further, "memory flags");
        checkKernelAccess(flags);
        Rules.require(
                Long.bitCount(flags & HOST_ACCESS) <= 1, CL_INVALID_VALUE, "the flags give more than one host access");
        Rules.require(
                (flags & CL_MEM_USE_HOST_PTR) == 0 || (flags & HOST_POINTER) == CL_MEM_USE_HOST_PTR,
                CL_INVALID_VALUE,
                "CL_MEM_USE_HOST_PTR excludes CL_MEM_ALLOC_HOST_PTR and CL_MEM_COPY_HOST_PTR");
    }

    static void checkKernelAccess(long flags) {
        Rules.require(
                Long.bitCount(flags & ANY_KERNEL_ACCESS) <= 1,
                CL_INVALID_VALUE,
                "the flags give more than one kernel access");
    }

    static void checkHostPointer(long flags, MemorySegment host) {
        if ((flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0) {
            Rules.require(!Rules.isNull(host), CL_INVALID_HOST_PTR, "the flags need a host pointer, and it is null");
        } else {
            Rules.require(
                    Rules.isNull(host),
                    CL_INVALID_HOST_PTR,
                    "a host pointer needs CL_MEM_USE_HOST_PTR or CL_MEM_COPY_HOST_PTR");
        }
    }

    /** Where an object with no parent keeps its bytes.  {@link #initialize} then fills them. */
    static Backing storage(ClContext context, long flags, long size, MemorySegment host, long hostSize) {
        if (!Rules.isNull(host)) {
            Rules.require(
                    host.byteSize() >= hostSize, CL_INVALID_HOST_PTR, "the host memory is smaller than the object");
            Rules.require(
                    host.scope().isAlive() && host.isAccessibleBy(Thread.currentThread()),
                    CL_INVALID_HOST_PTR,
                    "the host memory has been freed or is confined to another thread");
        }
        if ((flags & CL_MEM_USE_HOST_PTR) == 0) {
            return new Backing.Fresh(size, Rules.isNull(host) || hostSize < size);
        }
        Rules.require(
                host.isNative() && !host.isReadOnly() && !Confinement.isConfined(host) && host.byteSize() >= size,
                CL_INVALID_HOST_PTR,
                "CL_MEM_USE_HOST_PTR needs enough writable native memory that every thread may use");
        MemorySegment lent = host.asSlice(0, size);
        return context.observer().separatesMemory() && !context.reaches(lent)
                ? new Backing.Mirrored(lent)
                : new Backing.Lent(lent);
    }

    /** Gives a new object with no parent the first bytes of the host's memory, if its flags ask for them. */
    static void initialize(ClMemory memory, MemorySegment host, long hostSize) {
        try {
            memory.context().observer().allocated(memory, Rules.isNull(host) ? null : host.asSlice(0, hostSize));
        } catch (ClException noRoom) {
            memory.release();
            throw noRoom;
        }
        if (memory.has(CL_MEM_COPY_HOST_PTR) || memory.hasHostView()) {
            MemorySegment.copy(host, 0, memory.bytes(), 0, hostSize);
        }
    }

    /** The flags of an object that shares its parent's bytes, which may narrow the parent's access but not widen it. */
    static long inherit(long flags, ClMemory parent) {
        Rules.require(
                (flags & HOST_POINTER) == 0,
                CL_INVALID_VALUE,
                "an object made from another takes no flags about host pointers");
        long kernel = flags & ANY_KERNEL_ACCESS;
        long host = flags & HOST_ACCESS;
        long parentKernel = parent.flags() & ANY_KERNEL_ACCESS;
        boolean isUnrestricted = parent.has(CL_MEM_ACCESS_FLAGS_UNRESTRICTED_INTEL);
        // No flag says that the host may read and write, so the planes of an NV12 image get that by saying nothing.
        long parentHost = isUnrestricted ? 0 : parent.flags() & HOST_ACCESS;
        if (!isUnrestricted) {
            Rules.require(
                    narrows(kernel, parentKernel & ~CL_MEM_READ_WRITE, CL_MEM_NO_ACCESS_INTEL),
                    CL_INVALID_VALUE,
                    "the flags give kernels an access that the parent's forbid");
            Rules.require(
                    narrows(host, parentHost, CL_MEM_HOST_NO_ACCESS),
                    CL_INVALID_VALUE,
                    "the flags give the host an access that the parent's forbid");
        }
        return flags
                | (kernel == 0 ? parentKernel : 0)
                | (host == 0 ? parentHost : 0)
                | (parent.flags() & HOST_POINTER);
    }

    private static boolean narrows(long access, long restriction, long none) {
        return access == 0 || restriction == 0 || access == restriction || access == none;
    }
}
