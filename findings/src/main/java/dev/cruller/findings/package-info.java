/** What the checks find, as data: how findings are grouped, shown and suppressed. Nothing here knows of OpenCL's objects. */
@NullMarked
package dev.cruller.findings;

import org.jspecify.annotations.NullMarked;
