package dev.cruller.abi;

import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.runtime.ClException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Collections;

/** Calls into Linux's C library, for functions whose arguments and result are integers or pointers. */
final class Libc {
    static final int PROT_READ_WRITE = 3;
    static final long MAP_FAILED = -1;

    /** Linking takes long, so one handle serves every function: C ignores the registers that it has no use for. */
    private static final int WORDS = 6;

    private static final MethodHandle CALL = Linker.nativeLinker()
            .downcallHandle(FunctionDescriptor.of(
                    JAVA_LONG, Collections.nCopies(WORDS, JAVA_LONG).toArray(new MemoryLayout[0])));

    private Libc() {}

    static long call(String name, long... arguments) {
        MemorySegment function = Linker.nativeLinker()
                .defaultLookup()
                .find(name)
                .orElseThrow(() -> new ClException(CL_INVALID_OPERATION, "this system has no " + name));
        long[] words = Arrays.copyOf(arguments, WORDS);
        try {
            return (long) CALL.invokeExact(function, words[0], words[1], words[2], words[3], words[4], words[5]);
        } catch (Throwable e) {
            throw new IllegalStateException("cannot call " + name, e);
        }
    }
}
