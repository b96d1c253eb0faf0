/** Runs LWJGL's OpenCL bindings on Cruller. It needs {@code org.lwjgl:lwjgl-opencl}, which the program brings. */
@NullMarked
package dev.cruller.lwjgl;

import org.jspecify.annotations.NullMarked;
