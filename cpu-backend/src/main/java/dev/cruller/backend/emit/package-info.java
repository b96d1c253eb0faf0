/**
 * Turns lowered kernels into JVM code. Scalar code is the case of one lane, where every value is uniform. In vector
 * code a uniform value is still a scalar, an affine one is the scalar of its first lane, and the rest are vectors.
 *
 * <p>Hot paths call the JDK directly, since C2 always inlines those methods and may not inline ours. A vector never
 * crosses a call, where it would be boxed: it goes through the frame's scratch arrays.
 */
@NullMarked
package dev.cruller.backend.emit;

import org.jspecify.annotations.NullMarked;
