/**
 * Serves C calls. The {@link dev.cruller.abi.call.Dispatcher} hands each to its family's class, which decodes the words
 * and calls {@code dev.cruller.runtime.api}. Only rules about C pointers, counts and handles are checked here.
 */
@NullMarked
package dev.cruller.abi.call;

import org.jspecify.annotations.NullMarked;
