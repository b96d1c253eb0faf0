/** What a queue can be asked to do, as values: checked, immutable, and tied to no queue or event. */
@NullMarked
package dev.cruller.runtime.command;

import org.jspecify.annotations.NullMarked;
