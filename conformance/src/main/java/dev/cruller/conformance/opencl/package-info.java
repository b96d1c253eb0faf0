/** Calls OpenCL's C functions by name, in any 64-bit implementation. */
@NullMarked
package dev.cruller.conformance.opencl;

import org.jspecify.annotations.NullMarked;
