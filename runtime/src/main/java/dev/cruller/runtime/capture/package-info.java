/**
 * Failing launches, saved with the memory that they started from, and run again in another process. A {@link
 * dev.cruller.runtime.capture.Snapshot} is taken before each launch, and written as a {@link
 * dev.cruller.runtime.capture.CaptureFile} if the launch fails.
 */
@NullMarked
package dev.cruller.runtime.capture;

import org.jspecify.annotations.NullMarked;
