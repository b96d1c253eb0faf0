package dev.cruller.frontend.types;

import dev.cruller.ir.Space;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A type with its qualifiers. An array's qualifiers are those of its elements, and are kept here. Only the type, the
 * space, {@code const} and {@code volatile} count for equality.
 *
 * @param space null where the source names none; that of a pointer's target or of an object is always known
 * @param explicitAlignment what an {@code aligned} or {@code packed} attribute makes it; zero for the type's own
 */
public record Qualified(
        CType type,
        @Nullable Space space,
        boolean isConst,
        boolean isVolatile,
        boolean isRestrict,
        int explicitAlignment) {

    public static Qualified of(CType type) {
        return new Qualified(type, null, false, false, false, 0);
    }

    public static Qualified of(CType type, Space space) {
        return new Qualified(type, space, false, false, false, 0);
    }

    public Qualified withType(CType other) {
        return new Qualified(other, space, isConst, isVolatile, isRestrict, explicitAlignment);
    }

    public Qualified withSpace(@Nullable Space other) {
        return new Qualified(type, other, isConst, isVolatile, isRestrict, explicitAlignment);
    }

    public Qualified withAlignment(int alignment) {
        return new Qualified(type, space, isConst, isVolatile, isRestrict, alignment);
    }

    /** Adds the qualifiers that are true. */
    public Qualified adding(boolean addConst, boolean addVolatile, boolean addRestrict) {
        return new Qualified(
                type,
                space,
                isConst || addConst,
                isVolatile || addVolatile,
                isRestrict || addRestrict,
                explicitAlignment);
    }

    public Space spaceOr(Space fallback) {
        return space != null ? space : fallback;
    }

    public int alignment() {
        return explicitAlignment != 0 ? explicitAlignment : type.alignment();
    }

    /** Whether this has every {@code const} and {@code volatile} of the other. */
    public boolean includes(Qualified other) {
        return (isConst || !other.isConst) && (isVolatile || !other.isVolatile);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Qualified that
                && type.equals(that.type)
                && space == that.space
                && isConst == that.isConst
                && isVolatile == that.isVolatile;
    }

    @Override
    public int hashCode() {
        return type.hashCode() * 31 + Objects.hashCode(space);
    }

    @Override
    public String toString() {
        String qualifiers = (isConst ? "const " : "")
                + (isVolatile ? "volatile " : "")
                + (space == null ? "" : space.name().toLowerCase(Locale.ROOT) + " ");
        return type instanceof PointerType ? (type + " " + qualifiers).strip() : qualifiers + type;
    }
}
