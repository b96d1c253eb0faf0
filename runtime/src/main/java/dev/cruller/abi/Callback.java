package dev.cruller.abi;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/** A host's function, with the user data that is its last argument. */
record Callback(long function, long userData) {
    /**
     * Made when the first callback runs. One shape serves them all: on the 64-bit systems that the JDK supports, four
     * integers or pointers travel in registers, and a function that takes fewer ignores the rest.
     */
    private static final class Downcall {
        @SuppressWarnings("restricted")
        static final MethodHandle HANDLE = Linker.nativeLinker()
                .downcallHandle(FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

        private Downcall() {}
    }

    /** Calls it with up to three arguments before the user data. */
    void call(long... arguments) {
        long[] words = Arrays.copyOf(arguments, 4);
        words[arguments.length] = userData;
        try {
            Downcall.HANDLE.invokeExact(MemorySegment.ofAddress(function), words[0], words[1], words[2], words[3]);
        } catch (Throwable e) {
            throw new IllegalStateException("cannot call the host's callback", e);
        }
    }
}
