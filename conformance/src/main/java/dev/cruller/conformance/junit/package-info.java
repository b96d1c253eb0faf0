/** The built-in suite as JUnit dynamic tests. */
@NullMarked
package dev.cruller.conformance.junit;

import org.jspecify.annotations.NullMarked;
