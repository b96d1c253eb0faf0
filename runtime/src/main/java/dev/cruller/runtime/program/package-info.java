/** How a program is made from its sources, and the binary that records it. */
@NullMarked
package dev.cruller.runtime.program;

import org.jspecify.annotations.NullMarked;
