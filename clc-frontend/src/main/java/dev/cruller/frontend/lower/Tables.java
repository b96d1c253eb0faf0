package dev.cruller.frontend.lower;

import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.typed.Place;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.ir.Block;
import dev.cruller.ir.Space;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Private {@code const} arrays of constants. Elements are read straight from the array's constant original, and a
 * work-item makes its own copy only if the function uses the array in another way.
 */
final class Tables {
    private final Map<ObjectSymbol, Block> unusedCopies = new HashMap<>();

    /** Notes the block that does nothing but make a table's copy. */
    void copiedIn(ObjectSymbol table, Block block) {
        unusedCopies.put(table, block);
    }

    void markUsed(ObjectSymbol symbol) {
        unusedCopies.remove(symbol);
    }

    void dropUnusedCopies() {
        for (Block block : unusedCopies.values()) {
            block.instructions().clear();
        }
    }

    /** The same place in the original, if it lies in a table; otherwise itself. */
    static Place forReading(Place place) {
        Place original = inOriginal(place);
        return original != null ? original : place;
    }

    private static @Nullable Place inOriginal(Place place) {
        if (place instanceof Place.Named named) {
            ObjectSymbol original = named.symbol().original();
            return original == null ? null : new Place.Named(original, place.location());
        }
        if (place instanceof Place.Member member) {
            Place owner = inOriginal(member.owner());
            return owner == null
                    ? null
                    : new Place.Member(owner, member.name(), member.offset(), asConstant(place), place.location());
        }
        if (place instanceof Place.Components parts) {
            Place vector = inOriginal(parts.vector());
            return vector == null
                    ? null
                    : new Place.Components(vector, parts.indices(), asConstant(place), place.location());
        }
        return place instanceof Place.Target target && inOriginal(target.pointer()) instanceof Expr pointer
                ? new Place.Target(pointer, target.isSubscript(), asConstant(place), place.location())
                : null;
    }

    private static @Nullable Expr inOriginal(Expr pointer) {
        if (pointer instanceof Expr.Offset offset) {
            Expr base = inOriginal(offset.pointer());
            return base == null ? null : new Expr.Offset(base, offset.index(), offset.scale(), base.type());
        }
        Place place = pointer instanceof Expr.AddressOf address ? inOriginal(address.place()) : null;
        return place == null ? null : new Expr.AddressOf(place, new PointerType(place.qualified()));
    }

    private static Qualified asConstant(Place place) {
        return place.qualified().withSpace(Space.CONSTANT);
    }
}
