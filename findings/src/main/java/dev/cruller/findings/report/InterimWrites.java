package dev.cruller.findings.report;

import dev.cruller.findings.files.ReportException;

/** Keeps a file up to date while findings come in, since a process that is killed does not get to write it. */
final class InterimWrites {
    /** Past this many findings, the file is written only when their number has doubled. */
    private static final int MOST_WRITTEN_SINGLY = 32;

    private int findings;

    /** Counts a new finding, and writes if that is due. The last writing tells of any trouble with the file. */
    void advance(Runnable writer) {
        if (++findings <= MOST_WRITTEN_SINGLY || Integer.bitCount(findings) == 1) {
            try {
                writer.run();
            } catch (ReportException e) {
                System.getLogger(InterimWrites.class.getName()).log(System.Logger.Level.DEBUG, "skipped", e);
            }
        }
    }
}
