/**
 * Builds the ICD library, through which C programs reach Cruller, and the files that tell it which JDK and classes to
 * run. The library's fixed parts are in {@code src/main/c}; its trampolines are generated from the entry-point table.
 */
@NullMarked
package dev.cruller.abi.icd;

import org.jspecify.annotations.NullMarked;
