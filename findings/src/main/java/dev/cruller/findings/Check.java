package dev.cruller.findings;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The one list of checks. The public {@code dev.cruller.Check} is generated from it, with the summaries as Javadoc. */
public enum Check {
    BOUNDS(
            Subject.KERNEL,
            "An access lies outside its object.",
            "Guard the access with the object's size, or make the range and the object agree."),
    RACES(
            Subject.KERNEL,
            "Two work-items access the same bytes, one writes, and nothing orders them.",
            "Put a barrier with the right fence between the accesses, make both atomic, or give each work-item its own"
                    + " element."),
    EQUAL_WRITES(
            Subject.KERNEL,
            "Two work-items write the same value to the same bytes, and nothing orders them.",
            "Let one work-item write the value, or use an atomic store."),
    UNSET(
            Subject.KERNEL,
            "A value that nobody set decides a branch, makes an address or is written out.",
            "Give the variable, local memory or buffer a value on every path before it is used."),
    VALUES(
            Subject.KERNEL,
            "A value that differs by device decides a branch, makes an address or is written out.",
            "Keep the operands inside the range that the operation is defined for, or use a saturating or unsigned form."),
    BENIGN_VALUES(
            Subject.KERNEL,
            "A value is used that the specification leaves undefined, although devices agree on it.",
            "Use unsigned arithmetic where it is meant to wrap, and write out what else the note names."),
    DIVERGENCE(
            Subject.KERNEL,
            "Not all work-items of a group reach a barrier or an async copy alike.",
            "Move the call out of code that depends on the work-item, and pass the same arguments in all of them."),
    ALIGNMENT(
            Subject.KERNEL,
            "An access lacks the alignment of its type.",
            "Declare the object with the wider type or an aligned attribute, or use vload and vstore."),
    ACCESS(
            Subject.KERNEL,
            "A kernel writes read-only memory, reads write-only memory, or follows a pointer into memory it was not given.",
            "Make the memory with flags that allow what the kernel does, and list what it reaches through pointers with"
                    + " clSetKernelExecInfo."),
    IMAGES(
            Subject.KERNEL,
            "A kernel uses an image outside its extent, with the wrong function or sampler, or as source and target.",
            "Guard the coordinates or use a clamping sampler, and call the function that fits the image's channel type."),
    INNER_BOUNDS(
            Subject.KERNEL,
            "An index lies outside a row, a member array or a vector, though inside the whole object.",
            "Keep the index below the inner array's length. To walk a whole object, use a pointer to its start."),
    DECLARED_ALIGNMENT(
            Subject.KERNEL,
            "An access needs more alignment than its object was declared with.",
            "Declare the object with the wider type or an aligned attribute, or use vload and vstore."),
    GROUPS(
            Subject.KERNEL,
            "A shuffle, broadcast, barrier, atomic or wait is used against the rules for its group.",
            "Name only work-items that exist, give uniform arguments, and use a scope that covers all who share the atomic."),
    ALIASING(
            Subject.KERNEL,
            "Memory is written through one name and used through another that must not share it.",
            "Pass separate memory, or use one object or argument for both."),
    ENQUEUE(
            Subject.KERNEL,
            "A kernel ignores a failed enqueue, misuses a device event, or gives an enqueued block private or local memory.",
            "Test what enqueue_kernel returns, use events only while they are retained, and capture only pointers to global memory."),
    MAPPED(
            Subject.HOST,
            "A command uses memory that the host has mapped.",
            "Unmap the memory, and order the command after the unmap."),
    RELEASED(
            Subject.HOST,
            "The host uses an object that it has released, or frees memory that a command may be using.",
            "Release an object after its last use, and wait for commands before freeing their shared memory."),
    ORDER(
            Subject.HOST,
            "Two commands access the same bytes, one writes, and no event orders them.",
            "Put the first command's event, or its sync point in a command buffer, in the second one's wait list, or use"
                    + " one in-order queue."),
    HOST_MEMORY(
            Subject.HOST,
            "The host writes memory while the device, or a transfer, has it.",
            "Map the memory or enqueue a write, and wait for a transfer before changing its source."),
    FLUSH(
            Subject.HOST,
            "The host depends on a command that it has not flushed.",
            "Call clFlush on the command's queue before polling, or waiting for a callback or another queue."),
    LIMITS(
            Subject.HOST,
            "A launch needs more than the device says that it has.",
            "Ask the device for the limit and keep to it, as by moving data to a global buffer."),
    API(Subject.HOST, "A call of the C API was refused.", "Mend the call's arguments, and test the status it returns."),
    LEAKS(Subject.HOST, "An OpenCL object was never released.", "Release each object that is made or retained."),
    FAILURES(
            Subject.RUN,
            "A launch was refused, or a command trapped, passed its time limit or ran out of memory.",
            "Mend the cause that the message names. What the command did not get to was not checked."),
    UNFINISHED(
            Subject.RUN,
            "A command had not ended when its process did.",
            "Wait for every queue, with clFinish or a blocking call, before the program ends."),
    SKIPPED(
            Subject.RUN,
            "The program looked for another type of device, found none, and did no work.",
            "Let Cruller pose as that type, as with --device-type gpu.");

    /** What a check looks at. */
    public enum Subject {
        /** The work-items of a kernel, into whose code it is compiled. */
        KERNEL,
        /** The host's calls. */
        HOST,
        /** Whether the work ran at all. Any other check proves nothing without these, so it brings them along. */
        RUN
    }

    private final Subject subject;
    private final String summary;
    private final String remedy;

    Check(Subject subject, String summary, String remedy) {
        this.subject = subject;
        this.summary = summary;
        this.remedy = remedy;
    }

    /** The check with a name, in any case. */
    public static @Nullable Check named(String name) {
        for (Check check : values()) {
            if (check.toString().equalsIgnoreCase(name) || check.name().equalsIgnoreCase(name)) {
                return check;
            }
        }
        return null;
    }

    public static String names() {
        return Arrays.stream(values()).map(Check::toString).collect(Collectors.joining(", "));
    }

    public Subject subject() {
        return subject;
    }

    public String summary() {
        return summary;
    }

    /** What a user usually does about a finding. */
    public String remedy() {
        return remedy;
    }

    /** Whether its findings fail nothing unless the setting {@code strict} names it. */
    public boolean onlyWarns() {
        return this == API || this == LEAKS || this == BENIGN_VALUES;
    }

    public boolean isPartOfAll() {
        return this != EQUAL_WRITES;
    }

    /** The name that users write. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
