/** Checks expressions. Each class checks one kind, and they reach each other through the {@code ExpressionContext}. */
@NullMarked
package dev.cruller.frontend.check.expression;

import org.jspecify.annotations.NullMarked;
