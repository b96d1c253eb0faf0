/** The calling program's process: its memory, its callbacks, its stack and its C library. */
@NullMarked
package dev.cruller.abi.host;

import org.jspecify.annotations.NullMarked;
