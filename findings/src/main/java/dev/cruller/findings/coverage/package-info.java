/** Line, branch and function coverage of kernels, as LCOV and as a page. */
@NullMarked
package dev.cruller.findings.coverage;

import org.jspecify.annotations.NullMarked;
