package dev.cruller.frontend.typed;

import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import java.util.List;

/** An object or a part of one. */
public sealed interface Place extends Term {
    /** Its type, with its address space. */
    Qualified qualified();

    Location location();

    @Override
    default CType type() {
        return qualified().type();
    }

    /** A variable, a parameter or a string literal. */
    record Named(ObjectSymbol symbol, Location location) implements Place {
        @Override
        public Qualified qualified() {
            return symbol.type();
        }
    }

    /** What a pointer points to. A subscript is told apart, since only that must stay within its array. */
    record Target(Expr pointer, boolean isSubscript, Qualified qualified, Location location) implements Place {}

    /** A member of a struct or a union, or with no name, any other part of an object. */
    record Member(Place owner, String name, long offset, Qualified qualified, Location location) implements Place {}

    /** Components of a whole vector. Index 3 of a 3-vector reads as zero and ignores writes. */
    record Components(Place vector, List<Integer> indices, Qualified qualified, Location location) implements Place {}

    /** A private object that is initialised each time it is reached. */
    record CompoundLiteral(ObjectSymbol symbol, Initialization initializer, Location location) implements Place {
        @Override
        public Qualified qualified() {
            return symbol.type();
        }
    }

    /** A value, put in memory so that a part of it can be read. */
    record Temporary(Expr value, Location location) implements Place {
        @Override
        public Qualified qualified() {
            return Qualified.of(value.type(), Space.PRIVATE);
        }
    }
}
