package dev.cruller.backend.exec;

import dev.cruller.backend.arithmetic.Arithmetic;
import dev.cruller.backend.launch.Fault;
import dev.cruller.frontend.ir.Detail;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;

/** Atomic operations on memory that other threads may share. */
public final class Atomics {
    private static final VarHandle INT = ValueLayout.JAVA_INT.varHandle();
    private static final VarHandle LONG = ValueLayout.JAVA_LONG.varHandle();

    private static final Detail.Atomic.Kind[] KINDS = Detail.Atomic.Kind.values();

    private Atomics() {}

    /** This and the next three are for generated code that has checked the access itself. */
    public static int add(MemorySegment segment, long at, int value) {
        return (int) INT.getAndAdd(segment, at, value);
    }

    public static long add(MemorySegment segment, long at, long value) {
        return (long) LONG.getAndAdd(segment, at, value);
    }

    public static int update(int kind, MemorySegment segment, long at, int first, int second) {
        return onInt(KINDS[kind], segment, at, first, second);
    }

    public static long update(int kind, MemorySegment segment, long at, long first, long second) {
        return onLong(KINDS[kind], segment, at, first, second);
    }

    static long apply(Frame frame, int site, int object, long offset, long first, long second, int lane) {
        Detail.Atomic atomic = (Detail.Atomic) frame.site(site).detail();
        Memory memory = frame.memory;
        int size = atomic.element().size();
        MemorySegment segment =
                memory.reach(site, object, offset, size, atomic.kind() != Detail.Atomic.Kind.LOAD, lane);
        if (segment == null) {
            return 0;
        }
        if (((segment.address() + memory.position) & (size - 1)) != 0) {
            String description =
                    "makes a misaligned atomic access of " + size + " bytes " + memory.describe(object, offset);
            memory.report(frame.fault(
                    Fault.Kind.MISALIGNED_ATOMIC, site, lane, memory.name(object), offset, size, description));
            return 0;
        }
        return size == Integer.BYTES
                ? onInt(atomic.kind(), segment, memory.position, (int) first, (int) second)
                : onLong(atomic.kind(), segment, memory.position, first, second);
    }

    private static int onInt(Detail.Atomic.Kind kind, MemorySegment segment, long at, int first, int second) {
        if (kind == Detail.Atomic.Kind.ADD) {
            return add(segment, at, first);
        }
        while (true) {
            int old = (int) INT.getVolatile(segment, at);
            int next = (int) updated(kind, old, first, second);
            if (next == old || INT.compareAndSet(segment, at, old, next)) {
                return old;
            }
        }
    }

    private static long onLong(Detail.Atomic.Kind kind, MemorySegment segment, long at, long first, long second) {
        if (kind == Detail.Atomic.Kind.ADD) {
            return add(segment, at, first);
        }
        while (true) {
            long old = (long) LONG.getVolatile(segment, at);
            long next = updated(kind, old, first, second);
            if (next == old || LONG.compareAndSet(segment, at, old, next)) {
                return old;
            }
        }
    }

    /** Extending ints by their sign keeps both their signed and their unsigned order. */
    private static long updated(Detail.Atomic.Kind kind, long old, long first, long second) {
        return switch (kind) {
            case LOAD -> old;
            case STORE, EXCHANGE -> first;
            case COMPARE_EXCHANGE -> old == first ? second : old;
            case ADD -> old + first;
            case AND -> old & first;
            case OR -> old | first;
            case XOR -> old ^ first;
            case MIN_S -> Math.min(old, first);
            case MAX_S -> Math.max(old, first);
            case MIN_U -> Arithmetic.minUnsigned(old, first);
            case MAX_U -> Arithmetic.maxUnsigned(old, first);
        };
    }
}
