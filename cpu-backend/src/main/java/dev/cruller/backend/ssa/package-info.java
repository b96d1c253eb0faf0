/** Brings functions into canonical SSA form and keeps them there. Every pass builds on these tools. */
@NullMarked
package dev.cruller.backend.ssa;

import org.jspecify.annotations.NullMarked;
