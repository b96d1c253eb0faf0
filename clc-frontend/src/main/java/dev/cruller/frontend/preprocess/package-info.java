/**
 * The C99 preprocessor: bytes in, tokens out.
 *
 * <p>{@code Lexer} cuts one file into tokens. {@code Directives} obeys the lines that start with {@code #} and passes
 * the rest on, and {@code MacroExpander} rewrites those. As in Clang, a macro is hidden for as long as its result is
 * being read, and a name met while its macro is hidden never expands again.
 */
@NullMarked
package dev.cruller.frontend.preprocess;

import org.jspecify.annotations.NullMarked;
