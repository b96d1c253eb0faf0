/** Prepares a lowered function to run with one work-item in each lane of a vector. */
@NullMarked
package dev.cruller.backend.vectorize;

import org.jspecify.annotations.NullMarked;
