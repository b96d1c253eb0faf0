/** The {@code conformance} command and its subcommands. */
@NullMarked
package dev.cruller.cli.conformance;

import org.jspecify.annotations.NullMarked;
