package dev.cruller.frontend.typed;

import java.util.List;

/** The first bytes of an object that exists before the program runs. Those past the end are zero. */
public final class StaticData {
    private final byte[] bytes;
    private final List<Pointer> pointers;

    /** The address of {@code target} plus {@code addend}, stored at {@code offset}. */
    public record Pointer(long offset, ObjectSymbol target, long addend) {}

    /** Keeps the array. */
    public StaticData(byte[] bytes, List<Pointer> pointers) {
        this.bytes = bytes;
        this.pointers = List.copyOf(pointers);
    }

    public byte[] bytes() {
        return bytes;
    }

    public List<Pointer> pointers() {
        return pointers;
    }
}
