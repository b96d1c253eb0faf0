package dev.cruller.report;

import java.io.IOException;
import java.nio.file.Path;

/** A file that cannot be read, understood or written. The message names it and the cause. */
public final class ReportException extends RuntimeException {
    private static final long serialVersionUID = 1;

    ReportException(String message) {
        super(message);
    }

    ReportException(String verb, Path file, IOException cause) {
        super("cannot " + verb + " " + file + ": " + FileFailures.reason(cause), cause);
    }
}
