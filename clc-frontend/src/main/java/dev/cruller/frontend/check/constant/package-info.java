/** Folds operations on constants, and works out constant expressions and the bytes of static objects. */
@NullMarked
package dev.cruller.frontend.check.constant;

import org.jspecify.annotations.NullMarked;
