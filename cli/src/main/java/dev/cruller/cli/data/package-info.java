/** Arrays of numbers, and the text and files that they come from and go to. */
@NullMarked
package dev.cruller.cli.data;

import org.jspecify.annotations.NullMarked;
