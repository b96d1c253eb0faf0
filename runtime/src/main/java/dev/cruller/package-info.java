/**
 * Runs OpenCL C kernels on this machine's processor, inside this JVM.
 *
 * {@snippet :
 * float[] data = {1, 2, 3, 4};
 * try (Context context = Context.create()) {
 *     Kernel scale = context.build("kernel void scale(global float *a, float k) { a[get_global_id(0)] *= k; }")
 *             .kernel("scale");
 *     scale.run(Range.of(data.length), data, 10f); // data is now {10, 20, 30, 40}
 * }
 * }
 *
 * <p>A {@link dev.cruller.Context} makes every other object, and closing it frees them all. The methods of a {@link
 * dev.cruller.Kernel}, {@link dev.cruller.Buffer} or {@link dev.cruller.Image} return when their work is done. Those
 * of a {@link dev.cruller.Queue} return at once, with an {@link dev.cruller.Event}.
 *
 * <p>Lengths and positions count elements, unless their name says bytes. A refused call or a failed command throws
 * {@link dev.cruller.OpenClException}, and the use of a closed object throws {@link java.lang.IllegalStateException}.
 * Every object may be used from several threads.
 */
@NullMarked
package dev.cruller;

import org.jspecify.annotations.NullMarked;
