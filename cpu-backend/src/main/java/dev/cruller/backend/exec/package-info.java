/** What generated code runs in and calls: the state of a work-group, its memory, and the order of its regions. */
@NullMarked
package dev.cruller.backend.exec;

import org.jspecify.annotations.NullMarked;
