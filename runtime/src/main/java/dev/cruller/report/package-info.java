/**
 * Findings and coverage as data: how they are grouped, suppressed, carried between processes and written to files.
 * Nothing here knows of OpenCL's objects.
 */
@NullMarked
package dev.cruller.report;

import org.jspecify.annotations.NullMarked;
