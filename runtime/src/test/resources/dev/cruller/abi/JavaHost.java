import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.SymbolLookup;
import java.util.Collections;

/** A Java program that knows nothing of Cruller, and calls OpenCL through the system's loader. */
class JavaHost {
    final Arena arena = Arena.global();
    final SymbolLookup library = SymbolLookup.libraryLookup("libOpenCL.so.1", arena);

    void main() throws Throwable {
        var out = arena.allocate(JAVA_INT, 64);
        var handle = arena.allocate(JAVA_LONG);
        call("clGetPlatformIDs", 1, handle.address(), 0);
        call("clGetDeviceIDs", handle.get(JAVA_LONG, 0), 2, 1, handle.address(), 0);
        long context = call("clCreateContext", 0, 1, handle.address(), 0, 0, 0);
        long queue = call("clCreateCommandQueue", context, handle.get(JAVA_LONG, 0), 0, 0);
        long source = text("kernel void k(global int *v) { int i = get_global_id(0); v[i] = i * i; }");
        long program = call("clCreateProgramWithSource", context, 1, pointerTo(source), 0, 0);
        call("clBuildProgram", program, 0, 0, 0, 0, 0);
        long kernel = call("clCreateKernel", program, text("k"), 0);
        long buffer = call("clCreateBuffer", context, 0, out.byteSize(), 0, 0);
        call("clSetKernelArg", kernel, 0, 8, pointerTo(buffer));
        call("clEnqueueNDRangeKernel", queue, kernel, 1, 0, pointerTo(64), 0, 0, 0, 0);
        call("clEnqueueReadBuffer", queue, buffer, 1, 0, out.byteSize(), out.address(), 0, 0, 0);
        System.out.println(out.getAtIndex(JAVA_INT, 63));
    }

    long call(String name, long... words) throws Throwable {
        var parameters = Collections.nCopies(words.length, JAVA_LONG).toArray(new MemoryLayout[0]);
        return (long) Linker.nativeLinker()
                .downcallHandle(library.findOrThrow(name), FunctionDescriptor.of(JAVA_LONG, parameters))
                .asSpreader(long[].class, words.length)
                .invokeExact(words);
    }

    long pointerTo(long word) {
        return arena.allocateFrom(JAVA_LONG, word).address();
    }

    long text(String text) {
        return arena.allocateFrom(text).address();
    }
}
