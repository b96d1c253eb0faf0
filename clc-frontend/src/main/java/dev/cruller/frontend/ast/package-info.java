/**
 * The syntax tree of OpenCL C, as written and without types.
 *
 * <p>The parser has already decoded literals, joined adjacent strings, resolved operator precedence, combined the
 * keywords of a type and flattened declarators. It leaves every rule that needs a type or a name to the checker.
 * Types that are not C keywords, such as {@code uint}, {@code float4} and {@code image2d_t}, arrive as typedef names.
 *
 * <p>A diagnostic finds the macro trail by the identity of a node's location, so pass locations on and do not copy
 * them.
 */
@NullMarked
package dev.cruller.frontend.ast;

import org.jspecify.annotations.NullMarked;
