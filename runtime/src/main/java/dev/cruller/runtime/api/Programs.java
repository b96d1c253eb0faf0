package dev.cruller.runtime.api;

import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.ClDevice;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClProgram;
import dev.cruller.runtime.Info;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds end before they return; the caller runs any callback. An empty device list means all of them. */
public final class Programs {
    public static ClProgram createWithSource(ClContext context, String source) {
        throw new UnsupportedOperationException();
    }

    /** With a file name for messages, and a source of headers (by include name; null if it has none) tried before -I. */
    public static ClProgram createWithSource(ClContext context, String name, String source, Function<String, @Nullable String> headers) {
        throw new UnsupportedOperationException();
    }

    /** CL_SUCCESS, CL_INVALID_VALUE or CL_INVALID_BINARY, for binary_status. */
    public static int binaryStatus(byte[] binary) {
        throw new UnsupportedOperationException();
    }

    public static ClProgram createWithBinary(ClContext context, List<ClDevice> devices, List<byte[]> binaries) {
        throw new UnsupportedOperationException();
    }

    public static ClProgram createWithBuiltInKernels(ClContext context, List<ClDevice> devices, String names) {
        throw new UnsupportedOperationException();
    }

    public static ClProgram createWithIl(ClContext context, MemorySegment il) {
        throw new UnsupportedOperationException();
    }

    /** The message of a CL_BUILD_PROGRAM_FAILURE is the build log. */
    public static void build(ClProgram program, List<ClDevice> devices, String options) {
        throw new UnsupportedOperationException();
    }

    public static void compile(ClProgram program, List<ClDevice> devices, String options, List<ClProgram> headers, List<String> headerNames) {
        throw new UnsupportedOperationException();
    }

    /** A link that began and failed still gives a program, for its log. */
    public record Linked(ClProgram program, @Nullable ClException failure) {}
    public static Linked link(ClContext context, List<ClDevice> devices, String options, List<ClProgram> inputs) {
        throw new UnsupportedOperationException();
    }

    public static void setSpecializationConstant(ClProgram program) {
        throw new UnsupportedOperationException();
    }

    public static void setReleaseCallback(ClProgram program) {
        throw new UnsupportedOperationException();
    }

    public static Info info(ClProgram program, int name) {
        throw new UnsupportedOperationException();
    }

    public static Info buildInfo(ClProgram program, ClDevice device, int name) {
        throw new UnsupportedOperationException();
    }

}
