package dev.cruller.backend.exec;

import dev.cruller.backend.arithmetic.Arithmetic;
import dev.cruller.backend.arithmetic.Elements;
import dev.cruller.backend.launch.Fault;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Element;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;

/** Atomic operations on memory that other threads may share. */
public final class Atomics {
    private static final VarHandle INT = ValueLayout.JAVA_INT.varHandle();
    private static final VarHandle LONG = ValueLayout.JAVA_LONG.varHandle();

    private static final Detail.Atomic.Kind[] KINDS = Detail.Atomic.Kind.values();

    private static final Object RAGGED_ENDS = new Object();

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
            String description = "makes a misaligned atomic access of "
                    + memory.names(object).covering(offset, size);
            memory.report(frame.fault(
                    Fault.Kind.MISALIGNED_ATOMIC, site, lane, memory.name(object), offset, size, description));
            return 0;
        }
        if (size < Integer.BYTES) {
            return onPart(atomic, segment, memory.position, first, second);
        }
        return size == Integer.BYTES
                ? onInt(atomic.kind(), segment, memory.position, (int) first, (int) second)
                : onLong(atomic.kind(), segment, memory.position, first, second);
    }

    /** The JVM has no atomics on bytes and shorts, so this swaps the word around one, or takes a lock if there is none. */
    private static long onPart(Detail.Atomic atomic, MemorySegment segment, long at, long first, long second) {
        Element element = atomic.element();
        int skew = (int) (segment.address() + at) & (Integer.BYTES - 1);
        if (!segment.isNative() || at < skew || at - skew + Integer.BYTES > segment.byteSize()) {
            synchronized (RAGGED_ENDS) {
                long old = Elements.read(segment, at, element);
                long next = updated(atomic.kind(), old, first, second);
                if (next != old) {
                    MemorySegment.copy(MemorySegment.ofArray(new long[] {next}), 0, segment, at, element.size());
                }
                return old;
            }
        }
        int shift = skew * Byte.SIZE;
        int unused = Integer.SIZE - element.size() * Byte.SIZE;
        int mask = -1 >>> unused << shift;
        boolean isSigned = element == Element.I8 || element == Element.I16;
        while (true) {
            int word = (int) INT.getVolatile(segment, at - skew);
            int top = word >>> shift << unused;
            int old = isSigned ? top >> unused : top >>> unused;
            int next = (word & ~mask) | ((int) updated(atomic.kind(), old, first, second) << shift & mask);
            if (next == word || INT.compareAndSet(segment, at - skew, word, next)) {
                return old;
            }
        }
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
