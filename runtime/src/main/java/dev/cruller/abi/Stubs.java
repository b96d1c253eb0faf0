package dev.cruller.abi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.abi.call.Dispatcher;
import dev.cruller.abi.table.EntryPoint;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToLongBiFunction;

/** A C function for each entry point, made on first use, which gives its argument words to Java code. */
public final class Stubs {
    private static final MethodHandle CALL = callHandle();

    private final ToLongBiFunction<EntryPoint, long[]> target;
    private final Map<EntryPoint, Long> addresses = new ConcurrentHashMap<>();

    public Stubs(ToLongBiFunction<EntryPoint, long[]> target) {
        this.target = target;
    }

    public long address(EntryPoint entry) {
        return addresses.computeIfAbsent(entry, this::make);
    }

    @SuppressWarnings("restricted")
    private long make(EntryPoint entry) {
        MemoryLayout[] parameters = entry.parameters().stream()
                .map(parameter -> parameter.isNarrow() ? JAVA_INT : JAVA_LONG)
                .toArray(MemoryLayout[]::new);
        FunctionDescriptor descriptor = entry.result().equals("void")
                ? FunctionDescriptor.ofVoid(parameters)
                : FunctionDescriptor.of(entry.returnsStatus() ? JAVA_INT : JAVA_LONG, parameters);
        MethodHandle bound = CALL.bindTo(this).bindTo(entry).asCollector(long[].class, parameters.length);
        return Linker.nativeLinker()
                .upcallStub(
                        MethodHandles.explicitCastArguments(bound, descriptor.toMethodType()),
                        descriptor,
                        Arena.global())
                .address();
    }

    private static MethodHandle callHandle() {
        try {
            return MethodHandles.lookup()
                    .findVirtual(
                            Stubs.class, "call", MethodType.methodType(long.class, EntryPoint.class, long[].class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** An exception that left an upcall would end the process. */
    long call(EntryPoint entry, long[] words) {
        try {
            return target.applyAsLong(entry, words);
        } catch (RuntimeException | Error e) {
            return Dispatcher.withoutPlatform(entry, words);
        }
    }
}
