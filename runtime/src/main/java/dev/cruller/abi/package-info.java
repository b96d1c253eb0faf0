/**
 * The ways into OpenCL's C interface. A call arrives as an entry point and its argument words, from the ICD library
 * ({@code NativeEntry}) or from an upcall stub ({@link dev.cruller.abi.Upcalls}). {@code table} describes each function,
 * {@code call} serves it, and {@code host} reaches into the program that called.
 */
@NullMarked
package dev.cruller.abi;

import org.jspecify.annotations.NullMarked;
