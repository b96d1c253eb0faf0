import dev.cruller.findings.Check;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the public enum {@code dev.cruller.Check} from the one list of checks, which lies in a module below it. */
final class PublicCheck {
    private PublicCheck() {}

    /** Takes the folder of generated sources. */
    static void main(String[] arguments) throws IOException {
        StringBuilder source = new StringBuilder("""
                package dev.cruller;

                /** What a {@link Finding} is about. Later releases may add checks. */
                public enum Check {
                """);
        for (Check check : Check.values()) {
            String note = check.isPartOfAll() ? "" : " It is no part of {@code all}.";
            source.append("    /** " + check.summary() + note + " */\n    " + check.name() + ",\n");
        }
        source.append("}\n");
        Path file =
                Files.createDirectories(Path.of(arguments[0], "dev", "cruller")).resolve("Check.java");
        // A new time would make Maven compile the module again.
        if (!Files.exists(file) || !Files.readString(file).contentEquals(source)) {
            Files.writeString(file, source);
        }
    }
}
