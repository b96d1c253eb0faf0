/**
 * Watches contexts when checks or reports are asked for. {@link dev.cruller.runtime.watch.ContextWatch} hands the
 * kernel checks to the back end, does those of the host's calls itself, and sends each finding to a {@link
 * dev.cruller.runtime.watch.Scope}: a test, or else the process.
 */
@NullMarked
package dev.cruller.runtime.watch;

import org.jspecify.annotations.NullMarked;
