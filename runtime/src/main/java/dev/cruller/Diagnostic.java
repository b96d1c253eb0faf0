package dev.cruller;

import java.io.Serializable;
import java.util.Locale;

/**
 * One message of a build.
 *
 * @param severity how much it matters
 * @param location the place that it is about
 * @param message its text, without the place and the source line
 */
public record Diagnostic(Severity severity, SourceLocation location, String message) implements Serializable {
    /** How much a message matters. */
    public enum Severity {
        /** The build fails. */
        ERROR,
        /** The build goes on. */
        WARNING,
        /** More about the error or warning before it. */
        NOTE
    }

    @Override
    public String toString() {
        return location.prefix() + severity.name().toLowerCase(Locale.ROOT) + ": " + message;
    }
}
