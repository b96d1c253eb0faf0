package dev.cruller.abi.host;

import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;

import dev.cruller.runtime.ClException;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;

/** Calls into Linux's C library, for functions whose arguments and result are integers or pointers. */
public final class Libc {
    public static final int PROT_READ_WRITE = 3;
    public static final long MAP_FAILED = -1;

    private Libc() {}

    public static long call(String name, long... arguments) {
        MemorySegment function = Linker.nativeLinker()
                .defaultLookup()
                .find(name)
                .orElseThrow(() -> new ClException(CL_INVALID_OPERATION, "this system has no " + name));
        return CFunction.call(function.address(), arguments);
    }
}
