/** Turns SPIR-V modules for the OpenCL environment into IR. {@link dev.cruller.spirv.SpirvProgram} is the way in. */
@NullMarked
package dev.cruller.spirv;

import org.jspecify.annotations.NullMarked;
