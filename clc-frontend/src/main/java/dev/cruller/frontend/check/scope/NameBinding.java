package dev.cruller.frontend.check.scope;

import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.FunctionSymbol;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.ir.Location;
import java.util.List;

/** What an ordinary identifier means. */
public sealed interface NameBinding {
    Location location();

    /** A variable or a parameter. */
    record Storage(ObjectSymbol symbol) implements NameBinding {
        @Override
        public Location location() {
            return symbol.location();
        }
    }

    /** A function and its overloads, a list that later declarations add to. */
    record Functions(List<FunctionSymbol> overloads, Location location) implements NameBinding {}

    /** A typedef. {@code isHostSized} marks {@code size_t} and its kin, which no kernel may take. */
    record Typedef(Qualified type, boolean isHostSized, Location location) implements NameBinding {}

    /** A block variable. */
    record BlockName(Expr.BlockValue block, boolean isStatic, Location location) implements NameBinding {}

    /** A constant of an enum. */
    record Enumerator(Expr.IntLiteral value, Location location) implements NameBinding {}

    /** A name whose declaration had an error. Its uses are not reported again. */
    record Broken(Location location) implements NameBinding {}
}
