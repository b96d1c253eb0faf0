package dev.cruller.conformance;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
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
        String why =
                switch (cause) {
                    case NoSuchFileException _ -> "no such file";
                    case AccessDeniedException _ -> "permission denied";
                    case CharacterCodingException _ -> "it is not UTF-8 text; save it as UTF-8";
                    default -> cause.getMessage();
                };
        return new ConformanceException("cannot " + action + " " + file + ": " + why, cause);
    }
}
