/** What a caller gives the back end to run a kernel, and what it gets back. */
@NullMarked
package dev.cruller.backend.launch;

import org.jspecify.annotations.NullMarked;
