/** What a build is asked to do, and what the device it builds for offers. */
@NullMarked
package dev.cruller.frontend.options;

import org.jspecify.annotations.NullMarked;
