package dev.cruller.frontend.ast;

import org.jspecify.annotations.Nullable;

/**
 * A source file after preprocessing. It is read one declaration at a time: the garbage collector would take as long to
 * keep the tokens and trees of a long source as the compiler takes to make them.
 */
public interface TranslationUnit {
    /** Null at the end. The declarations from the first syntax error on are left out. */
    @Nullable
    Declaration next();

    /** Whether the source has had no syntax error so far. */
    boolean isWellFormed();
}
