/** Describes each C function once. The trampolines, the upcall stubs and the trace all follow from that. */
@NullMarked
package dev.cruller.abi.table;

import org.jspecify.annotations.NullMarked;
