/** The {@code cruller} command. It runs kernels through the public Java API alone. */
@NullMarked
package dev.cruller.cli;

import org.jspecify.annotations.NullMarked;
