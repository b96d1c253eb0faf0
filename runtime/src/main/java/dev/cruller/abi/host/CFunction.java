package dev.cruller.abi.host;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Collections;

/**
 * Calls C functions whose arguments and result are integers or pointers. Linking takes long, so one shape serves them
 * all: on the 64-bit systems that the JDK supports, a function ignores the words that it has no use for.
 */
public final class CFunction {
    /** As many as clEnqueueReadBufferRect takes. */
    private static final int WORDS = 14;

    @SuppressWarnings("restricted")
    private static final MethodHandle CALL = Linker.nativeLinker()
            .downcallHandle(FunctionDescriptor.of(
                    JAVA_LONG, Collections.nCopies(WORDS, JAVA_LONG).toArray(new MemoryLayout[0])));

    private CFunction() {}

    /** Of a result that is an {@code int}, only the low half counts. */
    public static long call(long function, long... arguments) {
        long[] w = Arrays.copyOf(arguments, WORDS);
        try {
            return (long) CALL.invokeExact(
                    MemorySegment.ofAddress(function),
                    w[0],
                    w[1],
                    w[2],
                    w[3],
                    w[4],
                    w[5],
                    w[6],
                    w[7],
                    w[8],
                    w[9],
                    w[10],
                    w[11],
                    w[12],
                    w[13]);
        } catch (Throwable e) {
            throw new IllegalStateException("cannot call a C function", e);
        }
    }
}
