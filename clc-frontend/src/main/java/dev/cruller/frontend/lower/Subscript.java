package dev.cruller.frontend.lower;

import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.Place;
import dev.cruller.frontend.types.ArrayType;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.StructType;
import dev.cruller.frontend.types.VectorType;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Value;
import org.jspecify.annotations.Nullable;

/** An element of an array or a vector whose length the source knows. */
record Subscript(Place array, long length, Expr.Offset offset) {
    /** Null unless the place is such an element. */
    static @Nullable Subscript of(Place place) {
        if (!(place instanceof Place.Target target
                && target.isSubscript()
                && target.pointer() instanceof Expr.Offset offset
                && offset.pointer() instanceof Expr.AddressOf start)) {
            return null;
        }
        // In (&x)[i], the elements are as large as x itself.
        CType whole = start.place().type();
        if (start.type().pointee().equals(whole)) {
            return null;
        }
        long length = whole instanceof ArrayType array
                ? array.length()
                : whole instanceof VectorType vector ? vector.width() : 0;
        return length > 0 ? new Subscript(start.place(), length, offset) : null;
    }

    /** What an access must say of the array; null if the index is surely allowed, or the object's own bounds tell. */
    Detail.@Nullable Bounds bounds(Value index) {
        if (index instanceof Constant known
                ? known.bits() >= 0 && known.bits() < length
                : array instanceof Place.Named) {
            return null;
        }
        Place.Target struct = structEndedByArray();
        if (struct != null && length == 1) {
            return null;
        }
        return new Detail.Bounds(name(), length, offset.scale(), struct != null && !struct.isSubscript());
    }

    /** The struct behind a pointer that has the array at its very end. C programs let such an array run on. */
    private Place.@Nullable Target structEndedByArray() {
        Place place = array;
        while (place instanceof Place.Member member && isLast(member)) {
            place = member.owner();
        }
        return array instanceof Place.Member
                        && array.type() instanceof ArrayType
                        && place instanceof Place.Target target
                        && of(target) == null
                ? target
                : null;
    }

    private static boolean isLast(Place.Member member) {
        return member.owner().type() instanceof StructType owner
                && owner.members().getLast().offset() == member.offset();
    }

    private String name() {
        return switch (array) {
            case Place.Named named -> named.symbol().name();
            case Place.Member member -> member.name();
            default -> "";
        };
    }
}
