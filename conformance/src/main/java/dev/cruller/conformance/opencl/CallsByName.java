package dev.cruller.conformance.opencl;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Makes OpenCL calls from Java values, and checks their error codes.
 *
 * <p>An argument is a number, a boolean, {@code null}, a segment, a string, or an {@code int[]} or {@code long[]} that
 * the call only reads. {@code errcode_ret} is always left out.
 */
@SuppressWarnings("restricted")
public class CallsByName {
    private final Library library;
    private final Arena arena;

    public CallsByName(Library library, Arena arena) {
        this.library = library;
        this.arena = arena;
    }

    /** What a call returned, and its error code. */
    public record Reply(long value, int error) {}

    public Reply attempt(String function, @Nullable Object... arguments) {
        Signature signature = Signature.of(function);
        long[] values = new long[arguments.length + (signature.hasErrorParameter() ? 1 : 0)];
        Arrays.setAll(values, i -> i < arguments.length ? marshal(arguments[i]) : 0);
        if (!signature.hasErrorParameter()) {
            long value = library.call(function, values);
            return new Reply(value, signature.result().equals("int") ? (int) value : Cl.SUCCESS);
        }
        // No error code is positive, so a call that forgets to store one is seen.
        MemorySegment error = ints(Integer.MAX_VALUE);
        values[arguments.length] = error.address();
        long value = library.call(function, values);
        return new Reply(value, error.get(JAVA_INT, 0));
    }

    /** Makes a call that must succeed. */
    public long call(String function, @Nullable Object... arguments) {
        Reply reply = attempt(function, arguments);
        if (reply.error() != Cl.SUCCESS) {
            throw new CallFailure(function + " gave " + ErrorNames.of(reply.error()));
        }
        return reply.value();
    }

    /** Makes a call that must fail with {@code error}. */
    public void refuses(int error, String function, @Nullable Object... arguments) {
        Reply reply = attempt(function, arguments);
        if (reply.error() != error) {
            throw new CallFailure(function + " gave " + ErrorNames.of(reply.error()) + ", not " + ErrorNames.of(error));
        }
    }

    /**
     * Calls a {@code clGet...Info} function for the size of a value, and then for the value.
     *
     * @param subject the arguments up to the name of the query
     */
    public MemorySegment query(String function, long... subject) {
        MemorySegment size = longs(-1);
        Object[] arguments = new Object[subject.length + 3];
        Arrays.setAll(arguments, i -> i < subject.length ? subject[i] : 0L);
        arguments[subject.length + 2] = size;
        call(function, arguments);
        MemorySegment value = allocate(size.get(JAVA_LONG, 0));
        if (value.byteSize() > 0) {
            arguments[subject.length] = value.byteSize();
            arguments[subject.length + 1] = value;
            call(function, arguments);
        }
        return value;
    }

    /** Queries a value of four or eight bytes. */
    public long number(String function, long... subject) {
        MemorySegment value = query(function, subject);
        return switch ((int) value.byteSize()) {
            case Integer.BYTES -> value.get(JAVA_INT, 0);
            case Long.BYTES -> value.get(JAVA_LONG, 0);
            default -> throw new CallFailure(function + " gave " + value.byteSize() + " bytes for a number");
        };
    }

    public String text(String function, long... subject) {
        MemorySegment value = query(function, subject);
        if (value.byteSize() == 0 || value.get(JAVA_BYTE, value.byteSize() - 1) != 0) {
            throw new CallFailure(function + " gave a string that does not end in a null character");
        }
        return value.getString(0);
    }

    /** Zeroed memory, aligned for every OpenCL type. */
    public MemorySegment allocate(long bytes) {
        return arena.allocate(bytes, 128);
    }

    public MemorySegment ints(int... values) {
        return allocate(4L * values.length).copyFrom(MemorySegment.ofArray(values));
    }

    public MemorySegment longs(long... values) {
        return allocate(8L * values.length).copyFrom(MemorySegment.ofArray(values));
    }

    public MemorySegment floats(float... values) {
        return allocate(4L * values.length).copyFrom(MemorySegment.ofArray(values));
    }

    /** A {@code const char **}. */
    public long[] strings(String... values) {
        return Arrays.stream(values).mapToLong(this::marshal).toArray();
    }

    /** A view of memory that the implementation owns. */
    public static MemorySegment at(long address, long bytes) {
        if (address == 0) {
            throw new CallFailure("a pointer is null");
        }
        return MemorySegment.ofAddress(address).reinterpret(bytes);
    }

    private long marshal(@Nullable Object argument) {
        return switch (argument) {
            case null -> 0;
            case Number number -> number.longValue();
            case Boolean flag -> flag ? 1 : 0;
            case MemorySegment segment -> segment.address();
            case String text -> arena.allocateFrom(text).address();
            case int[] values -> ints(values).address();
            case long[] values -> longs(values).address();
            default -> throw new IllegalArgumentException("not a C argument: " + argument);
        };
    }
}
