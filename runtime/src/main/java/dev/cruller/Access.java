package dev.cruller;

import dev.cruller.runtime.Cl;

/** A limit on the use of a buffer or an image. With none, kernels and Java may both read and write it. */
public enum Access {
    /** Kernels only read it. */
    KERNEL_READ_ONLY(Cl.CL_MEM_READ_ONLY),
    /** Kernels only write it. */
    KERNEL_WRITE_ONLY(Cl.CL_MEM_WRITE_ONLY),
    /** Java only reads it. */
    HOST_READ_ONLY(Cl.CL_MEM_HOST_READ_ONLY),
    /** Java only writes it. */
    HOST_WRITE_ONLY(Cl.CL_MEM_HOST_WRITE_ONLY),
    /** Java neither reads nor writes it. */
    HOST_NO_ACCESS(Cl.CL_MEM_HOST_NO_ACCESS);

    private final long flag;

    Access(long flag) {
        this.flag = flag;
    }

    static long flags(Access... limits) {
        long flags = 0;
        for (Access limit : limits) {
            flags |= limit.flag;
        }
        return flags;
    }
}
