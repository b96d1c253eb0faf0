/** Reading the files that users write, and writing files whole. */
@NullMarked
package dev.cruller.findings.files;

import org.jspecify.annotations.NullMarked;
