package dev.cruller.frontend.types;

import dev.cruller.ir.Element;
import dev.cruller.ir.Space;

/** A pointer to a target in a known address space. */
public record PointerType(Qualified target) implements CType {
    public static PointerType to(CType target, Space space) {
        return new PointerType(Qualified.of(target, space));
    }

    public Space space() {
        return target.spaceOr(Space.PRIVATE);
    }

    public CType pointee() {
        return target.type();
    }

    @Override
    public long size() {
        return Element.POINTER.size();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof PointerType that && target.equals(that.target);
    }

    @Override
    public int hashCode() {
        return target.hashCode() + 1;
    }

    @Override
    public String toString() {
        return target + " *";
    }
}
