package dev.cruller.frontend.types;

import dev.cruller.ir.Element;
import dev.cruller.ir.KernelParameter;
import java.util.Locale;

/** An image, whose access is part of its type. It is a pointer in the IR, and built-in source may cast it to one. */
public record ImageType(KernelParameter.Kind kind, KernelParameter.AccessMode access) implements CType {
    public ImageType withAccess(KernelParameter.AccessMode other) {
        return new ImageType(kind, other);
    }

    /** The type's name without its access, such as {@code image2d_array_t}. */
    public String name() {
        return "image" + kind.name().substring("IMAGE_".length()).toLowerCase(Locale.ROOT) + "_t";
    }

    @Override
    public long size() {
        return Element.POINTER.size();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ImageType that && kind == that.kind && access == that.access;
    }

    @Override
    public int hashCode() {
        return kind.hashCode() * 31 + access.hashCode();
    }

    @Override
    public String toString() {
        return access.name().toLowerCase(Locale.ROOT) + " " + name();
    }
}
