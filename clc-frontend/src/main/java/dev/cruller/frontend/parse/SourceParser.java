package dev.cruller.frontend.parse;

import dev.cruller.frontend.ast.TranslationUnit;
import java.util.Map;
import java.util.function.Predicate;

/** Turns source into a syntax tree. */
public final class SourceParser {
    private SourceParser() {}

    /**
     * Preprocesses and parses a piece of the built-in library, on the calling thread and in {@link Dialect#BUILT_IN}.
     * The standard macros cost nothing until they are used.
     *
     * @param macros bodies by name; a name may have a parameter list, as in {@code F(x)}
     * @param isPredeclaredType tells the typedef names that need no declaration, such as {@code float4}
     * @throws IllegalStateException with the log, if the text has an error
     */
    public static TranslationUnit parseBuiltIn(
            String name, String text, Map<String, String> macros, Predicate<String> isPredeclaredType) {
        throw new UnsupportedOperationException();
    }
}
