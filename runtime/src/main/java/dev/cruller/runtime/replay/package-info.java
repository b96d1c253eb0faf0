/** Runs a captured launch again, through the calls that a host would make. */
@NullMarked
package dev.cruller.runtime.replay;

import org.jspecify.annotations.NullMarked;
