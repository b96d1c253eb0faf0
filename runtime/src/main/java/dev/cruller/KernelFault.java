package dev.cruller;

import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Fault;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Something that a work-item did wrong, or that stopped it.
 *
 * @param kind what went wrong
 * @param kernel the kernel's name
 * @param location the place in the source
 * @param workItem the work-item's global id, in all three dimensions
 * @param object the kernel argument or the variable that an access was meant for; empty if it was no access
 * @param byteOffset where the access began, from the start of the object
 * @param byteSize the size of the access
 * @param description what happened, in words, with the local and group ids and the calls that led there
 */
public record KernelFault(
        Kind kind,
        String kernel,
        SourceLocation location,
        List<Long> workItem,
        String object,
        long byteOffset,
        long byteSize,
        String description)
        implements Serializable {

    /** What went wrong. Later releases may add kinds. */
    public enum Kind {
        /** A read outside the object that the pointer belongs to. */
        INVALID_READ,
        /** A write outside the object that the pointer belongs to. */
        INVALID_WRITE,
        /** An atomic operation on an address that is not a multiple of its size. */
        MISALIGNED_ATOMIC,
        /** The work-item reached code that must not run, such as {@code __builtin_trap()}. */
        TRAP,
        /** The launch was stopped by {@link Event#cancel}, an interrupt or the {@linkplain Settings#timeLimit time limit}. */
        CANCELLED,
        /** A command that the work-item enqueued cannot run: it lies too deep, or waits for an event that fails or never ends. */
        ENQUEUE
    }

    static KernelFault of(Fault fault) {
        Extent id = fault.workItem();
        return new KernelFault(
                Kind.valueOf(fault.kind().name()),
                fault.kernel(),
                SourceLocation.of(fault.location()),
                List.of(id.x(), id.y(), id.z()),
                fault.object(),
                fault.offset(),
                fault.size(),
                fault.details());
    }

    /** Everything in one line. */
    @Override
    public String toString() {
        String id = workItem.stream().map(String::valueOf).collect(Collectors.joining(", ", "(", ")"));
        return location.prefix() + "kernel " + kernel + ", work-item " + id + ": " + description;
    }
}
