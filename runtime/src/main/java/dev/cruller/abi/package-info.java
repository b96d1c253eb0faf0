/**
 * OpenCL's C interface.
 *
 * <p>{@link dev.cruller.abi.EntryPoint} describes each function once. A call arrives as an entry point and its argument
 * words, from the ICD library ({@code NativeEntry}) or from an upcall stub ({@link dev.cruller.abi.Upcalls}). The {@code
 * Dispatcher} hands it to its family's class, which decodes the words and calls {@code dev.cruller.runtime.api}. Only
 * rules about C pointers, counts and handles are checked here.
 */
@NullMarked
package dev.cruller.abi;

import org.jspecify.annotations.NullMarked;
