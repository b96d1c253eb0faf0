/**
 * The OpenCL C compiler's front door. {@link dev.cruller.frontend.Frontend} takes source through the stages, each a
 * package: preprocess, parse, check and lower. What comes out is the IR, or a log that says why not.
 */
@NullMarked
package dev.cruller.frontend;

import org.jspecify.annotations.NullMarked;
