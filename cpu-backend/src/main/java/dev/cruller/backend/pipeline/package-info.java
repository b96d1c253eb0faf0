/** The list of passes, and what runs it. */
@NullMarked
package dev.cruller.backend.pipeline;

import org.jspecify.annotations.NullMarked;
