package dev.cruller.frontend.ast;

import dev.cruller.ir.Location;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One step of a declarator, which makes a type from the type so far. */
public sealed interface Derivation {
    Location location();

    /** The qualifiers follow the star, and so belong to the pointer itself. */
    record Pointer(Set<Qualifier> qualifiers, Location location) implements Derivation {}

    /** A caret, which makes a block of a function as a star makes a pointer. */
    record BlockReference(Set<Qualifier> qualifiers, Location location) implements Derivation {}

    /** The qualifiers stand inside the brackets, as they may in a parameter. */
    record Array(@Nullable Expression length, Set<Qualifier> qualifiers, Location location) implements Derivation {}

    /** Both {@code ()} and {@code (void)} have no parameters. */
    record Function(List<Parameter> parameters, boolean isVariadic, Location location) implements Derivation {}

    /** A parameter of a function, before arrays decay. */
    record Parameter(Specifiers specifiers, Declarator declarator) {}
}
