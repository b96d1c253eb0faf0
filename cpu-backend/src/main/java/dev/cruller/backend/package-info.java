/** Turns the kernels of a linked unit into JVM bytecode, and runs them. */
@NullMarked
package dev.cruller.backend;

import org.jspecify.annotations.NullMarked;
