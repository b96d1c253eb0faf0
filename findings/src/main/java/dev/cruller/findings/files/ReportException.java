package dev.cruller.findings.files;

import java.io.IOException;
import java.nio.file.Path;

/** A file that cannot be read, understood or written. The message names it and the cause. */
public final class ReportException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ReportException(String message) {
        super(message);
    }

    public ReportException(String verb, Path file, IOException cause) {
        super("cannot " + verb + " " + file + ": " + FileFailures.reason(cause), cause);
    }
}
