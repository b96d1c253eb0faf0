/**
 * Splits a module into instructions, and checks what needs no types: its size, its ids, how its functions are laid out,
 * and that the device has the capabilities that it declares.
 */
@NullMarked
package dev.cruller.spirv.read;

import org.jspecify.annotations.NullMarked;
