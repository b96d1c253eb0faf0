/** Checks declarations with their types and initialisers, and the statements of function bodies, which nest in each other. */
@NullMarked
package dev.cruller.frontend.check.declaration;

import org.jspecify.annotations.NullMarked;
