/** The {@code cruller} command. Its subcommands use only the public Java API and the ICD installer. */
@NullMarked
package dev.cruller.cli;

import org.jspecify.annotations.NullMarked;
