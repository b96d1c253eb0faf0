package dev.cruller.conformance.opencl;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.abi.Upcalls;
import dev.cruller.conformance.ConformanceException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToLongFunction;

/** Calls through the C ABI, and resolves each function on first use. */
@SuppressWarnings("restricted")
public final class NativeLibrary implements Library {
    private final String name;
    private final ToLongFunction<String> addresses;
    private final Map<String, MethodHandle> resolved = new ConcurrentHashMap<>();

    private NativeLibrary(String name, ToLongFunction<String> addresses) {
        this.name = name;
        this.addresses = addresses;
    }

    /** Cruller's entry points in this JVM, which need neither a loader nor the ICD library. */
    public static Library cruller() {
        return new NativeLibrary("Cruller", Upcalls::address);
    }

    /** The functions of a platform's extensions, at the addresses that it gives for their names. */
    public static Library ofExtensions(ToLongFunction<String> addresses) {
        return new NativeLibrary("the platform", addresses);
    }

    /** Loads a library by its path, or by a file name for the system to search for. */
    public static Library load(String name) {
        try {
            SymbolLookup symbols = SymbolLookup.libraryLookup(name, Arena.global());
            return new NativeLibrary(
                    name,
                    function ->
                            symbols.find(function).orElse(MemorySegment.NULL).address());
        } catch (IllegalArgumentException e) {
            throw new ConformanceException(
                    "cannot load the OpenCL library " + name + ": it is missing, is not a library for this machine,"
                            + " or needs another library that is missing",
                    e);
        }
    }

    /** Empties the C library's buffers, where a platform may have left what a kernel printed. */
    public static void flushStreams() {
        Linker linker = Linker.nativeLinker();
        MemorySegment fflush = linker.defaultLookup().findOrThrow("fflush");
        try {
            int _ = (int) linker.downcallHandle(fflush, FunctionDescriptor.of(JAVA_INT, JAVA_LONG))
                    .invokeExact(0L);
        } catch (Throwable e) {
            throw new IllegalStateException("calling fflush", e);
        }
    }

    @Override
    public long call(String function, long... arguments) {
        MethodHandle handle = resolved.computeIfAbsent(function, this::resolve);
        try {
            return (long) handle.invokeExact(arguments);
        } catch (Throwable e) {
            throw new IllegalStateException("calling " + function, e);
        }
    }

    private MethodHandle resolve(String function) {
        long address = addresses.applyAsLong(function);
        if (address == 0) {
            String hint = function.equals("clGetPlatformIDs") ? "; if it is an ICD, name it with --icd" : "";
            throw new ConformanceException(name + " has no function " + function + hint);
        }
        Signature signature = Signature.of(function);
        int count = signature.parameters().size();
        MethodHandle exact =
                Linker.nativeLinker().downcallHandle(MemorySegment.ofAddress(address), signature.descriptor());
        MethodType longs = MethodType.methodType(long.class, Collections.<Class<?>>nCopies(count, long.class));
        return MethodHandles.explicitCastArguments(exact, longs).asSpreader(long[].class, count);
    }
}
