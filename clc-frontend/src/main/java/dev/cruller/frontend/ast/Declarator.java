package dev.cruller.frontend.ast;

import dev.cruller.ir.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A name and the steps from the specified type to its own.
 *
 * @param name null in a type name, and for an unnamed parameter or bit-field
 * @param derivations in the order to apply them: {@code int *a[2][3]} has pointer, array of 3, array of 2
 * @param attributes from anywhere in or after the declarator
 * @param location that of the name, if there is one
 */
public record Declarator(
        @Nullable String name, List<Derivation> derivations, List<Attribute> attributes, Location location) {}
