package dev.cruller.frontend.ast;

import dev.cruller.ir.Location;

/** The operand of {@code sizeof}, {@code typeof} and the like, or an argument of an attribute. */
public sealed interface TypeOrExpression permits TypeName, Expression {
    Location location();
}
