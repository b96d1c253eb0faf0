/** Where in the host program a call was made. */
@NullMarked
package dev.cruller.runtime.site;

import org.jspecify.annotations.NullMarked;
