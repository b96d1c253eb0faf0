/** Makes functions cheaper without changing their results: inlining, folding, unrolling and sharing. */
@NullMarked
package dev.cruller.backend.opt;

import org.jspecify.annotations.NullMarked;
