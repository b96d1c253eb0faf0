package dev.cruller.frontend.ast;

import dev.cruller.ir.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What may stand at file scope, in a block or among the members of a struct. */
public sealed interface Declaration {
    Location location();

    /** Variables, typedefs, prototypes or members. It has no declarators if it only declares a tag. */
    record Group(Specifiers specifiers, List<Item> items, Location location) implements Declaration {}

    /** One declarator of a group. Only a member can have a bit width, and only others an initialiser. */
    record Item(
            Declarator declarator,
            @Nullable Initializer initializer,
            @Nullable Expression bitWidth) {}

    /** Occurs only at file scope. The declarator has a name, and its last derivation is a function. */
    record FunctionDefinition(Specifiers specifiers, Declarator declarator, Statement.Compound body, Location location)
            implements Declaration {}

    /** {@code _Static_assert}. The message is empty if there is none. */
    record StaticAssertion(Expression condition, String message, Location location) implements Declaration {}
}
