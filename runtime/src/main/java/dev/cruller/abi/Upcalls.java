package dev.cruller.abi;

import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The entry points as C functions of this JVM, for callers that need neither the ICD library nor a loader. */
public final class Upcalls {
    private static final Map<EntryPoint, Long> STUBS = new ConcurrentHashMap<>();
    private static final Dispatcher DISPATCHER = Dispatcher.shared(Upcalls::stub);

    private Upcalls() {}

    /** The address of the function with a name, which is made on first use; zero if there is none. */
    public static long address(String name) {
        EntryPoint entry = EntryPoint.named(name);
        return entry == null ? 0 : stub(entry);
    }

    private static long stub(EntryPoint entry) {
        return STUBS.computeIfAbsent(entry, Upcalls::makeStub);
    }

    @SuppressWarnings("restricted")
    private static long makeStub(EntryPoint entry) {
        MemoryLayout[] parameters = entry.parameters().stream()
                .map(parameter -> parameter.isNarrow() ? JAVA_INT : JAVA_LONG)
                .toArray(MemoryLayout[]::new);
        FunctionDescriptor descriptor = entry.result().equals("void")
                ? FunctionDescriptor.ofVoid(parameters)
                : FunctionDescriptor.of(entry.returnsStatus() ? JAVA_INT : JAVA_LONG, parameters);
        MethodHandle target = callHandle().bindTo(entry).asCollector(long[].class, parameters.length);
        return Linker.nativeLinker()
                .upcallStub(
                        MethodHandles.explicitCastArguments(target, descriptor.toMethodType()),
                        descriptor,
                        Arena.global())
                .address();
    }

    private static MethodHandle callHandle() {
        try {
            return MethodHandles.lookup()
                    .findStatic(
                            Upcalls.class, "call", MethodType.methodType(long.class, EntryPoint.class, long[].class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** An exception that left an upcall would end the process. */
    static long call(EntryPoint entry, long[] words) {
        try {
            return DISPATCHER.call(entry, words);
        } catch (RuntimeException | Error e) {
            return entry.returnsStatus() ? CL_OUT_OF_RESOURCES : 0;
        }
    }
}
