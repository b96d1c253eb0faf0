package dev.cruller.conformance;

import dev.cruller.findings.files.FileFailures;
import java.io.IOException;
import java.nio.file.Path;

/** A run cannot start or be reported. The message is for the user. */
public final class ConformanceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ConformanceException(String message) {
        super(message);
    }

    public ConformanceException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Describes a failure to {@code action}, such as "read", a file. */
    public static ConformanceException cannot(String action, Path file, IOException cause) {
        return new ConformanceException("cannot " + action + " " + file + ": " + FileFailures.reason(cause), cause);
    }
}
