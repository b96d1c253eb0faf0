/** Where headers come from, and the limits on a program's source. */
@NullMarked
package dev.cruller.frontend.source;

import org.jspecify.annotations.NullMarked;
