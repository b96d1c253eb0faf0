/**
 * The built-in functions. {@link dev.cruller.frontend.builtin.BuiltIns} gives the overloads of a name, and each
 * {@link dev.cruller.frontend.builtin.BuiltIn} gives its IR, which is made when it is first called.
 *
 * <h2>Library files</h2>
 *
 * <p>The functions are written in OpenCL C, in the {@code .cl} resources of this package. {@code index.txt} says which
 * file to read for a name: each line is a file and some of its names, and {@code prefix*} stands for many. A name is
 * defined in one file only.
 *
 * <p>A file is a prelude, which is put before each of its functions and should be a few macros at most, and then
 * definitions. A definition is any number of annotations, a signature on one line that starts in column one, and a
 * body that ends with a brace in column one (or on the signature's line). Only comments go between definitions.
 *
 * <pre>{@code
 * @for T in float double half
 * @elementwise
 * @scalar a
 * $T mix($T x, $T y, $T a) {
 *     return x + (y - x) * a;
 * }
 * }</pre>
 *
 * <dl>
 *   <dt>{@code @for T in a b c}
 *   <dd>One overload for each value, which replaces {@code $T} in the name, the signature and the body. A variable is a
 *       run of capitals; write <code>${T}</code> before another capital. {@code _} is the empty value. Several of these
 *       lines multiply. {@code @for T,U in a,x b,y} binds variables together. These words stand for lists: {@code
 *       signeds}, {@code unsigneds}, {@code integers}, {@code floats} (with {@code half}), {@code numbers}, {@code
 *       widths} (2 to 16), {@code writable} (address spaces, with {@code generic}) and {@code readable}.
 *   <dt>{@code @list name a b c}
 *   <dd>Adds to a list that any {@code @for} in the file may name. A value with spaces or commas goes in double quotes.
 *   <dt>{@code @elementwise}
 *   <dd>The definition is of the scalar form, and there is also one for each vector width that applies it to each
 *       component. A pointer parameter points to a vector there. {@code $N} in the name is the width. With {@code mask},
 *       the scalar result is 0 or 1 and the vector result is 0 or -1, as wide as the first parameter. With {@code
 *       vectors}, the scalar form is left out.
 *   <dt>{@code @scalar a b}, {@code @fixed a b}
 *   <dd>There are also vector forms in which these parameters stay scalar; or they stay scalar in every form.
 *   <dt>{@code @since 200}, {@code @requires cl_khr_subgroups}
 *   <dd>The first OpenCL C version with the function, and the extensions or features that it needs. Of {@code a|b} either will do.
 * </dl>
 *
 * <p>A variable that holds a scalar type has properties: {@code $T.signed} and {@code $T.unsigned} (the integer types
 * of its size), {@code $T.bits}, {@code $T.min}, {@code $T.max} (integers only), {@code $T.wide} (twice the size) and
 * {@code $T.sign} ({@code S} or {@code U}). {@code $each(+ x.s$I.hex * $I)} repeats its text for each {@code $I} below
 * {@code $N}, joined by the first word.
 *
 * <p>Bodies are OpenCL C 3.0 with every feature and without contraction: write {@code fma} to get one. They may call
 * any built-in. A name that starts with two underscores and is not Clang's is a helper that users cannot call; it
 * needs a place in the index only if another file calls it. Signatures have no structs, so return a pair as a vector.
 * Any function may declare {@code constant} and {@code local} variables, and a helper that holds one shares it among
 * its callers:
 *
 * <pre>{@code
 * uint __digit_of_pi(int i) {
 *     constant uint digits[] = {3, 1, 4};
 *     return digits[i];
 * }
 * }</pre>
 *
 * <p>In place of a body, {@code = OP;} makes the function one IR operation on its parameters, with nothing to compile.
 * {@code intrinsics.cl} gives the operations that bodies need in this way, as {@code __ir_fma} and so on.
 */
@NullMarked
package dev.cruller.frontend.builtin;

import org.jspecify.annotations.NullMarked;
