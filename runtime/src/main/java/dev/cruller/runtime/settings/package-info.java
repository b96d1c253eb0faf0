/** What users can set, and how its text is read. */
@NullMarked
package dev.cruller.runtime.settings;

import org.jspecify.annotations.NullMarked;
