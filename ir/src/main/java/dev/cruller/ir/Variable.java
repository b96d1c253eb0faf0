package dev.cruller.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An object that the program declares. A private one exists once per work-item and belongs to one function, a local
 * one once per work-group, and the rest once per program. Variables compare by identity.
 */
public final class Variable {
    private final String name;
    private final Space space;
    private final long size;
    private final int alignment;
    private final Linkage linkage;
    private final Location location;
    private @Nullable DataLayout layout;
    private @Nullable Variable outer;
    private byte @Nullable [] contents;
    private List<Relocation> relocations = List.of();

    /** The address of {@code target} plus {@code addend}, stored at {@code offset}. */
    public record Relocation(long offset, Variable target, long addend) {}

    public Variable(String name, Space space, long size, int alignment, Linkage linkage, Location location) {
        this.name = name;
        this.space = space;
        this.size = size;
        this.alignment = alignment;
        this.linkage = linkage;
        this.location = location;
    }

    public String name() {
        return name;
    }

    public Space space() {
        return space;
    }

    public long size() {
        return size;
    }

    public int alignment() {
        return alignment;
    }

    public Linkage linkage() {
        return linkage;
    }

    public Location location() {
        return location;
    }

    /** Its declared type. Null if that is not known, and then no byte counts as padding. */
    public @Nullable DataLayout layout() {
        return layout;
    }

    public void setLayout(@Nullable DataLayout layout) {
        this.layout = layout;
    }

    /**
     * The last declared of the function's private and local variables that were in sight at this one's declaration.
     * The chain ends with the parameters, of which the first comes last.
     */
    public @Nullable Variable outer() {
        return outer;
    }

    public void setOuter(@Nullable Variable outer) {
        this.outer = outer;
    }

    /** The first value of a global or constant variable, little-endian. Bytes past these, or all if none, are zero. */
    public byte @Nullable [] contents() {
        return contents;
    }

    public List<Relocation> relocations() {
        return relocations;
    }

    /** Comes after construction, since a variable may hold its own address. Keeps the array. */
    public void initialize(byte[] contents, List<Relocation> relocations) {
        this.contents = contents;
        this.relocations = List.copyOf(relocations);
    }

    @Override
    public String toString() {
        return "$" + name;
    }
}
