/**
 * Checks each instruction against the types of its operands, and turns it into IR.
 *
 * <p>A value of any type is the list of its scalars. SPIR-V integers have no sign, so one narrower than 32 bits is kept
 * extended with zeros, and gets its sign where an instruction or a callee needs it. Whatever OpenCL C has a built-in
 * function for becomes a call of that function, so both languages give the same bits and the same findings.
 */
@NullMarked
package dev.cruller.spirv.lower;

import org.jspecify.annotations.NullMarked;
