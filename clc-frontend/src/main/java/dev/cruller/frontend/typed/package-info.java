/**
 * The checked program, which the checker produces and lowering consumes.
 *
 * <p>Names are resolved to symbols and every conversion is a node. A {@link dev.cruller.frontend.typed.Place} is an
 * object and an {@link dev.cruller.frontend.typed.Expr} is a value; only a load leads from one to the other.
 */
@NullMarked
package dev.cruller.frontend.typed;

import org.jspecify.annotations.NullMarked;
