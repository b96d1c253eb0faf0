/**
 * Turns preprocessed tokens into the syntax tree, with the grammar {@code OpenClC.g4}. No ANTLR type leaves this
 * package.
 *
 * <p>ANTLR's adaptive prediction is slow in a new JVM and on long expressions, so the grammar is LL(1) but for the
 * dangling {@code else}. Two things make that possible: the token stream marks typedef names and the parentheses that
 * open a type, and an expression is a flat list whose precedence is resolved while the tree is built.
 */
@NullMarked
package dev.cruller.frontend.parse;

import org.jspecify.annotations.NullMarked;
