/** What a traced build of a kernel tells a debugger while it runs. */
@NullMarked
package dev.cruller.backend.trace;

import org.jspecify.annotations.NullMarked;
