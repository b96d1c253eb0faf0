/** The one sink of a process's findings, the journal that carries them between processes, and the run's verdict and files. */
@NullMarked
package dev.cruller.findings.report;

import org.jspecify.annotations.NullMarked;
