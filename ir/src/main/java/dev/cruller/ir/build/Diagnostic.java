package dev.cruller.ir.build;

import dev.cruller.ir.Location;
import java.util.Locale;

/** One message of a build. A note belongs to the error or warning before it. */
public record Diagnostic(Severity severity, Location location, String message) {
    /** How much a message matters. */
    public enum Severity {
        ERROR,
        WARNING,
        NOTE
    }

    @Override
    public String toString() {
        String place = location.isKnown() ? location + ": " : "";
        return place + severity.name().toLowerCase(Locale.ROOT) + ": " + message;
    }
}
