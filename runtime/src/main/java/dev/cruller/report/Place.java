package dev.cruller.report;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * A place in a kernel's source or in the host program.
 *
 * @param file relative to the repository if it lies there; empty if nothing is known
 * @param line from 1; zero if only the file is known, as for a program without debug information
 * @param column in bytes of UTF-8, from 1; zero if it is not known
 * @param text the source line; without a line, whatever else tells places in the file apart
 */
public record Place(String file, int line, int column, String text) {
    public static final Place NOWHERE = new Place("", 0, 0, "");

    /** The index in the text that the column stands for. */
    int caret() {
        byte[] bytes = text.getBytes(UTF_8);
        return new String(bytes, 0, Math.clamp(column - 1L, 0, bytes.length), UTF_8).length();
    }

    /** As much of {@code file:line:column} as is known. */
    @Override
    public String toString() {
        return line == 0 ? file : file + ":" + line + (column == 0 ? "" : ":" + column);
    }
}
