package dev.cruller.runtime.api;

import dev.cruller.runtime.ClDevice;
import dev.cruller.runtime.ClKernel;
import dev.cruller.runtime.ClProgram;
import dev.cruller.runtime.Info;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class Kernels {
    public static ClKernel create(ClProgram program, String name) {
        throw new UnsupportedOperationException();
    }

    /** The kernels of a built program, in the order of the source. */
    public static List<String> names(ClProgram program) {
        throw new UnsupportedOperationException();
    }

    public static List<ClKernel> createAll(ClProgram program) {
        throw new UnsupportedOperationException();
    }

    public static ClKernel copy(ClKernel kernel) {
        throw new UnsupportedOperationException();
    }

    public static Info info(ClKernel kernel, int name) {
        throw new UnsupportedOperationException();
    }

    public static Info argumentInfo(ClKernel kernel, int index, int name) {
        throw new UnsupportedOperationException();
    }

    public static Info workGroupInfo(ClKernel kernel, @Nullable ClDevice device, int name) {
        throw new UnsupportedOperationException();
    }

    /** The input is the caller's size_t values, none for a null pointer; outputSize is param_value_size. */
    public static Info subGroupInfo(ClKernel kernel, @Nullable ClDevice device, int name, long[] input, long outputSize) {
        throw new UnsupportedOperationException();
    }

    public static void setExecInfo(ClKernel kernel, int name, long size, MemorySegment value) {
        throw new UnsupportedOperationException();
    }

}
