package dev.cruller.abi;

import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_SUCCESS;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import org.junit.jupiter.api.Test;

final class UpcallsTest {
    @Test
    @SuppressWarnings("restricted")
    void anEntryPointIsACFunction() throws Throwable {
        MethodHandle getPlatformIds = Linker.nativeLinker()
                .downcallHandle(
                        MemorySegment.ofAddress(Upcalls.address("clGetPlatformIDs")),
                        FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS, ADDRESS));
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment count = arena.allocate(JAVA_INT);
            assertEquals(CL_SUCCESS, (int) getPlatformIds.invokeExact(0, MemorySegment.NULL, count));
            assertEquals(1, count.get(JAVA_INT, 0));
            assertEquals(CL_INVALID_VALUE, (int) getPlatformIds.invokeExact(0, MemorySegment.NULL, MemorySegment.NULL));
        }
    }

    @Test
    void anUnknownNameHasNoAddress() {
        assertEquals(0, Upcalls.address("clDoNothing"));
    }
}
