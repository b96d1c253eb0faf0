/** The debugger's two faces: a console in gdb's words, and the Debug Adapter Protocol for editors. */
@NullMarked
package dev.cruller.cli.debug;

import org.jspecify.annotations.NullMarked;
