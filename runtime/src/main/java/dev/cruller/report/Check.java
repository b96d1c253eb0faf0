package dev.cruller.report;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a finding is about. The public {@code dev.cruller.Check} has the same constants. */
public enum Check {
    BOUNDS("An access lies outside its object."),
    RACES("Two work-items access the same bytes, one writes, and nothing orders them."),
    EQUAL_WRITES("Two work-items write the same value to the same bytes, and nothing orders them."),
    UNSET("A value that nobody set decides a branch, makes an address or is written out."),
    DIVERGENCE("Not all work-items of a group reach a barrier or an async copy alike."),
    ALIGNMENT("An access lacks the alignment of its type."),
    ACCESS("A kernel writes read-only memory or reads write-only memory."),
    MAPPED("A command uses memory that the host has mapped."),
    RELEASED("The host uses an object that it has released, or frees memory that a command may be using."),
    ORDER("Two commands access the same bytes, one writes, and no event orders them."),
    API("An OpenCL call was refused."),
    LEAKS("An OpenCL object was never released.");

    private final String summary;

    Check(String summary) {
        this.summary = summary;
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

    String summary() {
        return summary;
    }

    /** Whether its findings fail nothing unless the setting {@code strict} names it. */
    public boolean onlyWarns() {
        return this == API || this == LEAKS;
    }

    /** Whether it watches the host's calls, and not the work-items of a kernel. */
    public boolean watchesHost() {
        return compareTo(MAPPED) >= 0;
    }

    /** The name that users write. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
