package dev.cruller.findings.report;

import dev.cruller.findings.Finding;
import dev.cruller.findings.coverage.Probes;
import java.util.List;

/** Something outside this process that its findings or counts go to. */
interface Destination {
    /** Takes a finding. A failure to pass it on is kept for {@link #finish}. */
    void add(Finding finding);

    default void add(Probes probes, long[] counters) {}

    /** Says that some of the work was not checked. */
    default void noteCutShort() {}

    /** Names some work of this process's, for a later one that does it again. */
    default void standFor(String work) {}

    /**
     * Writes what is left, and gives the reasons why that fails the run.
     *
     * @throws dev.cruller.findings.files.ReportException if it cannot be written
     */
    List<String> finish();
}
