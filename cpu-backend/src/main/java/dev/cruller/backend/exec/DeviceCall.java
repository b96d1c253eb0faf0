package dev.cruller.backend.exec;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.DeviceRequest;
import dev.cruller.backend.launch.DeviceSide;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.Precedence;
import dev.cruller.backend.launch.UnsetParts;
import dev.cruller.backend.opt.Variant;
import dev.cruller.ir.DataLayout;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Gathers the operands of one {@link Detail.Enqueue} operation from a frame, and hands them to the device's queues. */
final class DeviceCall {
    private final Frame frame;
    private final int lane;
    private final List<Long> numbers = new ArrayList<>();
    private final List<Argument> arguments = new ArrayList<>();
    private final List<String> strays = new ArrayList<>();
    private int word;
    /** The first operand of the block's parameter that is being read. */
    private int operand;

    DeviceCall(Frame frame, int firstWord, int lane) {
        this.frame = frame;
        this.word = firstWord;
        this.lane = lane;
    }

    long make(Site site, boolean isHeeded) {
        DeviceSide device = Objects.requireNonNull(frame.invocation.launch.deviceSide(), "the launch has no queues");
        Detail.Enqueue operation = (Detail.Enqueue) site.detail();
        if (operation.block() instanceof Function block) {
            numbers.add(next());
            operand = 1;
            for (KernelParameter parameter : device.kernelOf(block).parameters()) {
                arguments.add(argument(parameter));
                operand += Variant.components(parameter);
            }
        } else {
            for (Type type : site.operands()) {
                if (type == Type.POINTER) {
                    arguments.add(pointer("value"));
                } else {
                    numbers.add(next());
                }
            }
        }
        return device.serve(new DeviceRequest(
                operation,
                numbers,
                arguments,
                strays,
                frame.withCalls(site.location()),
                frame.workItem(lane),
                rank(),
                isHeeded));
    }

    private long next() {
        return frame.longs[word++];
    }

    private long rank() {
        NdRange range = frame.invocation.launch.range();
        int id = Detail.Range.Property.GROUP_ID.index(0);
        long group = (frame.range[id + 2] * range.groups(1) + frame.range[id + 1]) * range.groups(0) + frame.range[id];
        return Precedence.rank(group, item());
    }

    private int item() {
        return (frame.z * frame.height + frame.y) * frame.width + frame.x + lane;
    }

    private Argument argument(KernelParameter parameter) {
        return switch (parameter.kind()) {
            case SAMPLER -> new Argument.Sampler((int) next());
            case VALUE, QUEUE -> value(parameter);
            default -> parameter.space() == Space.LOCAL ? new Argument.Local(next()) : pointer(parameter.name());
        };
    }

    private Argument pointer(String name) {
        int number = (int) next();
        long offset = next();
        PlacedObject object = frame.memory.object(number);
        if (object.space() == Space.PRIVATE || object.space() == Space.LOCAL) {
            strays.add(
                    "'" + name + "', which points to " + object.space().name().toLowerCase(Locale.ROOT) + " memory");
            return Argument.Memory.NULL;
        }
        return frame.memory.image(number) instanceof Argument.Image image
                ? image
                : new Argument.Memory(object.segment(), offset);
    }

    private Argument value(KernelParameter parameter) {
        DataLayout layout = Objects.requireNonNull(parameter.layout());
        // An array of longs, so that every part can be read with its natural alignment.
        MemorySegment bytes = MemorySegment.ofArray(new long[(int) Math.ceilDiv(layout.size(), Long.BYTES)])
                .asSlice(0, layout.size());
        Map<Long, UnsetParts.Part> unset = new HashMap<>();
        if (layout instanceof DataLayout.Struct) {
            readStruct(bytes, unset);
            dropStrays(layout, bytes);
        } else {
            long size = layout instanceof DataLayout.Vector vector
                    ? vector.component().size()
                    : layout.size();
            for (int component = 0; component < Variant.components(parameter); component++) {
                readNumber(operand + component, bytes, component * size, size, unset);
            }
        }
        return unset.isEmpty() ? new Argument.Bytes(bytes) : new Argument.Bytes(bytes, unset);
    }

    private void readStruct(MemorySegment bytes, Map<Long, UnsetParts.Part> unset) {
        int object = (int) next();
        long offset = next();
        for (long i = 0; i < bytes.byteSize(); i++) {
            bytes.set(ValueLayout.JAVA_BYTE, i, frame.memory.byteAt(object, offset + i, lane));
            if (frame.monitor != null
                    && frame.monitor.capturedInMemory(item(), object, offset + i, lane)
                            instanceof UnsetParts.Part part) {
                unset.put(i, part);
            }
        }
    }

    private void readNumber(int index, MemorySegment bytes, long start, long size, Map<Long, UnsetParts.Part> unset) {
        long bits = next();
        for (int i = 0; i < size; i++) {
            bytes.set(ValueLayout.JAVA_BYTE, start + i, (byte) (bits >> (Byte.SIZE * i)));
            if (frame.monitor != null
                    && frame.monitor.capturedInNumber(index, i, lane) instanceof UnsetParts.Part part) {
                unset.put(start + i, part);
            }
        }
    }

    /** Makes null each member that points to private or local memory, since the block's own will lie at those addresses. */
    private void dropStrays(DataLayout layout, MemorySegment bytes) {
        switch (layout) {
            case DataLayout.Struct struct ->
                struct.fields().forEach(field -> dropStrays(field.layout(), bytes.asSlice(field.offset())));
            case DataLayout.Array array -> {
                for (long i = 0; i < array.length(); i++) {
                    dropStrays(
                            array.element(), bytes.asSlice(i * array.element().size()));
                }
            }
            default -> {
                if (layout == DataLayout.Scalar.ADDRESS
                        && frame.memory.isOwn(bytes.get(ValueLayout.JAVA_LONG_UNALIGNED, 0))) {
                    bytes.set(ValueLayout.JAVA_LONG_UNALIGNED, 0, 0);
                }
            }
        }
    }
}
