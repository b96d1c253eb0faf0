package dev.cruller;

import dev.cruller.runtime.Cl;
import dev.cruller.runtime.memory.Confinement;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.function.Consumer;

/** Java memory that is passed for a pointer: an array, an NIO buffer or a segment. */
final class HostData {
    private final ElementType<?> type;
    private final MemorySegment bytes;
    private final Consumer<MemorySegment> update;

    private HostData(ElementType<?> type, MemorySegment bytes, Consumer<MemorySegment> update) {
        this.type = type;
        this.bytes = bytes;
        this.update = update;
    }

    static HostData of(Object argument, Parameter parameter) {
        for (ElementType<?> type : ElementType.PRIMITIVES) {
            if (type.arrayType().isInstance(argument)) {
                return ofArray(type, argument);
            }
        }
        if (argument instanceof MemorySegment segment) {
            return new HostData(ElementType.RAW, segment, segment::copyFrom);
        }
        if (argument instanceof java.nio.Buffer buffer) {
            boolean wide = !parameter.accepts(ElementType.BYTE);
            MemorySegment segment = bytes(buffer, wide);
            return new HostData(elementsOf(buffer), segment, segment::copyFrom);
        }
        if (argument instanceof Record[]) {
            Class<? extends Record> record = argument.getClass().componentType().asSubclass(Record.class);
            return ofArray(parameter.elementType(record), argument);
        }
        throw Codec.mismatch(
                "it takes a Buffer, an array, an NIO buffer or a segment, not " + Values.describe(argument));
    }

    /** What remains in an NIO buffer that is to be read as elements of a type. */
    static MemorySegment bytes(java.nio.Buffer buffer, ElementType<?> type) {
        ElementType<?> held = elementsOf(buffer);
        if (!held.equals(ElementType.RAW) && !type.equals(ElementType.RAW) && !held.equals(type)) {
            throw Calls.invalidValue("the NIO buffer has elements of type " + held + ", not " + type);
        }
        return bytes(buffer, !type.equals(ElementType.BYTE));
    }

    /** Refuses memory that the threads which run commands could not use. */
    static MemorySegment forAnyThread(MemorySegment segment) {
        if (!segment.scope().isAlive()) {
            throw new OpenClException(Cl.CL_INVALID_HOST_PTR, "the segment's arena is closed");
        }
        if (Confinement.isConfined(segment)) {
            throw new OpenClException(
                    Cl.CL_INVALID_HOST_PTR, "the segment is confined to one thread; allocate it from Arena.ofShared()");
        }
        return segment;
    }

    /** As {@link #forAnyThread}, for memory that commands write to. */
    static MemorySegment writableByAnyThread(MemorySegment segment) {
        if (segment.isReadOnly()) {
            throw new OpenClException(Cl.CL_INVALID_HOST_PTR, "the segment is read-only");
        }
        return forAnyThread(segment);
    }

    ElementType<?> type() {
        return type;
    }

    MemorySegment bytes() {
        return bytes;
    }

    /** Replaces the Java memory's content. */
    void update(MemorySegment content) {
        update.accept(content);
    }

    private static <A> HostData ofArray(ElementType<A> type, Object argument) {
        A array = type.arrayType().cast(argument);
        return new HostData(type, type.encode(array), content -> type.decode(content, array));
    }

    private static ElementType<?> elementsOf(java.nio.Buffer buffer) {
        return switch (buffer) {
            case ByteBuffer _ -> ElementType.RAW;
            case ShortBuffer _ -> ElementType.SHORT;
            case IntBuffer _ -> ElementType.INT;
            case LongBuffer _ -> ElementType.LONG;
            case FloatBuffer _ -> ElementType.FLOAT;
            case DoubleBuffer _ -> ElementType.DOUBLE;
            case CharBuffer _ -> throw Codec.mismatch("a CharBuffer has no counterpart in OpenCL C; use a ShortBuffer");
        };
    }

    private static MemorySegment bytes(java.nio.Buffer buffer, boolean orderMatters) {
        ByteOrder order =
                switch (buffer) {
                    case ByteBuffer bytes -> bytes.order();
                    case ShortBuffer shorts -> shorts.order();
                    case IntBuffer ints -> ints.order();
                    case LongBuffer longs -> longs.order();
                    case FloatBuffer floats -> floats.order();
                    case DoubleBuffer doubles -> doubles.order();
                    case CharBuffer chars -> chars.order();
                };
        if (!order.equals(ByteOrder.nativeOrder()) && (orderMatters || !(buffer instanceof ByteBuffer))) {
            throw Codec.mismatch(
                    "the NIO buffer is " + order + "; call order(ByteOrder.nativeOrder()) before filling it");
        }
        return MemorySegment.ofBuffer(buffer);
    }
}
