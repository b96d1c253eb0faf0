/** The names in sight, and what each means. */
@NullMarked
package dev.cruller.frontend.check.scope;

import org.jspecify.annotations.NullMarked;
