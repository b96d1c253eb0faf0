package dev.cruller.findings.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cruller.findings.GeneratedSource;
import dev.cruller.findings.Place;
import dev.cruller.findings.files.UserText;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A text that findings and coverage point into. */
public final class SourceText {
    private final String name;
    private final boolean isFile;
    private final List<String> lines;
    private final int hash;
    private final @Nullable GeneratedSource generated;
    private @Nullable TrimmedText trimmed;

    public SourceText(String name, boolean isFile, List<String> lines) {
        this.name = name;
        this.isFile = isFile;
        this.lines = lines;
        this.hash = 31 * name.hashCode() + lines.hashCode();
        this.generated = isFile || lines.isEmpty() ? null : new GeneratedSource(name, lines);
    }

    /** The lines as the compiler shows them. */
    public static List<String> linesOf(byte[] bytes) {
        try {
            return UserText.decode(bytes).lines().toList();
        } catch (CharacterCodingException _) {
            return new String(bytes, ISO_8859_1).lines().toList();
        }
    }

    /** Its path, relative to the repository if it lies there, or else what the compiler called it. */
    public String name() {
        return name;
    }

    /** Whether the name is that of a file with this text. */
    public boolean isFile() {
        return isFile;
    }

    public List<String> lines() {
        return lines;
    }

    /** The text, if it is no file but its lines are known. */
    public @Nullable GeneratedSource generated() {
        return generated;
    }

    synchronized TrimmedText trimmed() {
        if (trimmed == null) {
            trimmed = TrimmedText.of(lines);
        }
        return trimmed;
    }

    public Place place(int line, int column) {
        return new Place(name, line, column, line >= 1 && line <= lines.size() ? lines.get(line - 1) : "", generated);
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
