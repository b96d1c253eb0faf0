package dev.cruller.frontend.ast;

import dev.cruller.ir.Location;

/** A type as a cast writes it. The declarator has no name. */
public record TypeName(Specifiers specifiers, Declarator declarator, Location location) implements TypeOrExpression {}
