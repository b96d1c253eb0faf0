/** The events that Flight Recorder shows. */
@NullMarked
package dev.cruller.runtime.flight;

import org.jspecify.annotations.NullMarked;
