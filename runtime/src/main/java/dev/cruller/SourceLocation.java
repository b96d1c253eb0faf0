package dev.cruller;

import dev.cruller.ir.Location;
import java.io.Serializable;

/**
 * A place in OpenCL C source.
 *
 * @param file the name of the source or header
 * @param line from 1; zero if there is no place, as for a function that no linked program defines
 * @param column from 1
 */
public record SourceLocation(String file, int line, int column) implements Serializable {
    static SourceLocation of(Location location) {
        return new SourceLocation(location.file(), location.line(), location.column());
    }

    /** How a message about this place begins. */
    String prefix() {
        return line > 0 ? this + ": " : "";
    }

    /** As {@code file:line:column}. */
    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
