package dev.cruller.backend.launch;

import dev.cruller.ir.Detail;
import dev.cruller.ir.Location;
import java.util.List;

/**
 * What a work-item asks of the {@link DeviceSide}.
 *
 * @param numbers the leading operands that are plain numbers, as raw bits
 * @param arguments the rest: one for each parameter of a block, or the place for an event's times
 * @param strays the captured pointers into memory that ends with this launch, in words. Their arguments are null.
 * @param rank the work-item's {@link Precedence#rank}
 * @param isHeeded whether the kernel has any use for the result
 */
public record DeviceRequest(
        Detail.Enqueue operation,
        List<Long> numbers,
        List<Argument> arguments,
        List<String> strays,
        Location location,
        Extent workItem,
        long rank,
        boolean isHeeded) {
    public long number(int index) {
        return numbers.get(index);
    }

    /** The three numbers from an index on. */
    public Extent extent(int index) {
        return new Extent(number(index), number(index + 1), number(index + 2));
    }
}
