/** Spreads a launch over threads, and chooses between scalar and vector code by measured time. */
@NullMarked
package dev.cruller.backend.dispatch;

import org.jspecify.annotations.NullMarked;
