package dev.cruller.conformance.builtin;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.conformance.opencl.CallFailure;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A C function that records its calls. */
@SuppressWarnings("restricted")
final class RecordingCallback {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    /** A value for {@code user_data}. */
    static final long TOKEN = 0x1234_5678_9AB0L;

    private final BlockingQueue<List<Long>> calls = new LinkedBlockingQueue<>();
    final MemorySegment function;

    RecordingCallback(MemoryLayout... parameters) {
        this(_ -> {}, parameters);
    }

    /** @param action runs inside each call, while the pointers that it got are valid */
    RecordingCallback(Consumer<long[]> action, MemoryLayout... parameters) {
        Consumer<long[]> body = arguments -> {
            action.accept(arguments);
            calls.add(Arrays.stream(arguments).boxed().toList());
        };
        try {
            MethodHandle accept = MethodHandles.publicLookup()
                    .findVirtual(Consumer.class, "accept", MethodType.methodType(void.class, Object.class));
            FunctionDescriptor descriptor = FunctionDescriptor.ofVoid(parameters);
            MethodHandle target = accept.bindTo(body)
                    .asCollector(long[].class, parameters.length)
                    .asType(descriptor.toMethodType());
            function = Linker.nativeLinker().upcallStub(target, descriptor, Arena.global());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A callback that takes an object and {@code user_data}. */
    static RecordingCallback ofObject() {
        return new RecordingCallback(JAVA_LONG, JAVA_LONG);
    }

    /** Waits for the next call, and gives its arguments. */
    List<Long> await() {
        try {
            List<Long> call = calls.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
            if (call == null) {
                throw new CallFailure("a callback was never called");
            }
            return call;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    void expect(long... arguments) {
        Expect.equal("the callback's argument list", await().toString(), Arrays.toString(arguments));
    }

    void expectNoCall() {
        Expect.that(calls.isEmpty(), "a callback was called too early or too often");
    }
}
