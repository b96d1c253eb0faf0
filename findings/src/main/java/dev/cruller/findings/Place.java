package dev.cruller.findings;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * A place in a kernel's source or in the host program.
 *
 * @param file relative to the repository if it lies there; empty if nothing is known
 * @param line from 1; zero if only the file is known, as for a program without debug information
 * @param column in bytes of UTF-8, from 1; zero if it is not known
 * @param text the source line; without a line, whatever else tells places in the file apart
 * @param generated the whole text, if the file's name is only what the compiler called it
 */
public record Place(
        String file,
        int line,
        int column,
        String text,
        @Nullable GeneratedSource generated) {
    public static final Place NOWHERE = new Place("", 0, 0, "");

    public Place(String file, int line, int column, String text) {
        this(file, line, column, text, null);
    }

    /** The line's text with its spacing made uniform, which stays the same through edits elsewhere in the file. */
    public String code() {
        return line == 0 ? "" : text.replaceAll("[\\s\\p{Cc}]+", " ").strip();
    }

    /** Tells this place from all others, even from the same line of another source that has the same name. */
    public String identity() {
        return generated == null ? toString() : generated.fileName() + ":" + line + ":" + column;
    }

    /** The index in the text that the column stands for. */
    public int caret() {
        byte[] bytes = text.getBytes(UTF_8);
        return new String(bytes, 0, Math.clamp(column - 1L, 0, bytes.length), UTF_8).length();
    }

    /** As much of {@code file:line:column} as is known. */
    @Override
    public String toString() {
        return line == 0 ? file : file + ":" + line + (column == 0 ? "" : ":" + column);
    }
}
