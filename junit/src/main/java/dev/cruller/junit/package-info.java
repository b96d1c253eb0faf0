/** Runs JUnit Jupiter tests on Cruller with its checks on, and compares what kernels computed. */
@NullMarked
package dev.cruller.junit;

import org.jspecify.annotations.NullMarked;
