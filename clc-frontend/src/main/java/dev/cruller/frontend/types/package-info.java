/**
 * The types of OpenCL C and their layout, which is that of a 64-bit host's C compiler.
 *
 * <p>A {@link dev.cruller.frontend.types.CType} has no qualifiers: {@link dev.cruller.frontend.types.Qualified} adds
 * them. Typedefs are resolved, and an enum is its underlying integer type. Compare types with {@code equals}.
 */
@NullMarked
package dev.cruller.frontend.types;

import org.jspecify.annotations.NullMarked;
