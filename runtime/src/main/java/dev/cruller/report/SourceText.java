package dev.cruller.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.frontend.source.SourceFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A text that findings and coverage point into. */
public final class SourceText {
    private final String name;
    private final boolean isFile;
    private final List<String> lines;
    private final int hash;
    private @Nullable Core core;

    SourceText(String name, boolean isFile, List<String> lines) {
        this.name = name;
        this.isFile = isFile;
        this.lines = lines;
        this.hash = 31 * name.hashCode() + lines.hashCode();
    }

    /** The lines as the compiler shows them. */
    static List<String> linesOf(byte[] bytes) {
        int start = SourceFile.of("", bytes).start();
        return SourceFile.decode(new String(bytes, start, bytes.length - start, ISO_8859_1))
                .lines()
                .toList();
    }

    /** Its path, relative to the repository if it lies there, or else what the compiler called it. */
    String name() {
        return name;
    }

    /** Whether the name is that of a file with this text. */
    boolean isFile() {
        return isFile;
    }

    List<String> lines() {
        return lines;
    }

    synchronized Core core() {
        if (core == null) {
            core = Core.of(lines);
        }
        return core;
    }

    byte[] bytes() {
        return (String.join("\n", lines) + "\n").getBytes(UTF_8);
    }

    public Place place(int line, int column) {
        return new Place(name, line, column, line >= 1 && line <= lines.size() ? lines.get(line - 1) : "");
    }

    @Override
    public boolean equals(Object other) {
        return this == other
                || (other instanceof SourceText text
                        && hash == text.hash
                        && name.equals(text.name)
                        && lines.equals(text.lines));
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
