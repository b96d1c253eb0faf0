package dev.cruller.cli.data;

import dev.cruller.Parameter;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The numbers in one element of an array: a scalar, a vector, a struct or a pixel.
 *
 * @param size in bytes, padding included
 */
public record Layout(List<Slot> slots, long size) {
    /** One number in an element. */
    public record Slot(String name, long offset, NumberType type) {}

    /** The layout of a parameter's value or of what it points to; bytes, if that is not known. */
    public static Layout of(Parameter parameter) {
        List<Slot> slots = parameter.scalars().stream()
                .map(scalar -> new Slot(
                        scalar.name(),
                        scalar.byteOffset(),
                        NumberType.valueOf(scalar.typeName().toUpperCase(Locale.ROOT))))
                .toList();
        return slots.isEmpty() ? of(NumberType.UCHAR, 1) : new Layout(slots, parameter.elementBytes());
    }

    /** Numbers of one type with no gaps. */
    public static Layout of(NumberType type, int count) {
        List<Slot> slots = IntStream.range(0, count)
                .mapToObj(i -> new Slot("", (long) i * type.size(), type))
                .toList();
        return new Layout(slots, (long) count * type.size());
    }

    int width() {
        return slots.size();
    }

    /** The type of every slot, or null if they differ. */
    @Nullable
    NumberType commonType() {
        NumberType first = slots.getFirst().type();
        return slots.stream().allMatch(slot -> slot.type() == first) ? first : null;
    }

    /** Whether some slots share memory, as those of a union do. */
    boolean overlaps() {
        return IntStream.range(1, width())
                .anyMatch(i -> slots.get(i).offset()
                        < slots.get(i - 1).offset() + slots.get(i - 1).type().size());
    }
}
