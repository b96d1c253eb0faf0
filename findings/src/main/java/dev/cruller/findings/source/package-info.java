/** Finds the file in the user's repository that a compiled source came from. */
@NullMarked
package dev.cruller.findings.source;

import org.jspecify.annotations.NullMarked;
