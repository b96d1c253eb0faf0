package dev.cruller.backend.launch;

import dev.cruller.ir.Location;

/**
 * Something that a work-item did wrong, or that stopped it.
 *
 * @param workItem its global id
 * @param object the parameter or variable that an access was meant for; empty for other kinds
 * @param offset of an access, in bytes from the start of the object
 * @param size of an access, in bytes
 * @param description what happened, in words, without the kernel, location and work-item
 */
public record Fault(
        Kind kind,
        String kernel,
        Location location,
        Extent workItem,
        NdRange range,
        String object,
        long offset,
        long size,
        String description) {

    /** What went wrong. */
    public enum Kind {
        INVALID_READ,
        INVALID_WRITE,
        MISALIGNED_ATOMIC,
        TRAP,
        CANCELLED,
        /** A command that a kernel enqueued cannot run. */
        ENQUEUE
    }

    /** The description, with the calls that led there, and the other ids of a work-item that is to blame. */
    public String details() {
        StringBuilder text =
                new StringBuilder(kind == Kind.CANCELLED ? description : description + "; " + range.placeOf(workItem));
        for (Location.Call call : location.calls()) {
            text.append("; in '")
                    .append(call.function())
                    .append("', called at ")
                    .append(call.site());
        }
        return text.toString();
    }

    /** Everything in one line. */
    public String message() {
        return location + ": kernel " + kernel + ", work-item " + workItem + ": " + details();
    }
}
