package dev.cruller.frontend.preprocess;

import dev.cruller.frontend.options.Dialect;
import dev.cruller.frontend.source.Limits;
import dev.cruller.ir.build.BuildAbortedException;
import dev.cruller.ir.build.Diagnostics;
import java.util.List;

/** What the parts of one preprocessor share. */
final class Environment {
    private final Diagnostics diagnostics;
    private final MacroTable macros;
    private final IncludeStack includes;
    private final Pragmas pragmas;
    private final DynamicMacros dynamicMacros;
    private long macroTokens;

    Environment(Dialect dialect, Headers headers, KnownNames known, Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
        this.macros = new MacroTable(dialect, diagnostics);
        this.includes = new IncludeStack(headers, diagnostics);
        this.pragmas = new Pragmas(dialect, macros, includes, diagnostics);
        this.dynamicMacros = new DynamicMacros(includes, pragmas, known, diagnostics);
    }

    Diagnostics diagnostics() {
        return diagnostics;
    }

    MacroTable macros() {
        return macros;
    }

    IncludeStack includes() {
        return includes;
    }

    Pragmas pragmas() {
        return pragmas;
    }

    DynamicMacros dynamicMacros() {
        return dynamicMacros;
    }

    void error(Token token, String message) {
        diagnostics.error(token.locate(diagnostics.sources()), message);
    }

    BuildAbortedException fatal(Token token, String message) {
        return diagnostics.fatal(token.locate(diagnostics.sources()), message);
    }

    /** Accounts for the work of a macro call, in tokens or in characters of new tokens. */
    void charge(Token call, int work) {
        macroTokens += work;
        if (macroTokens > Limits.MACRO_TOKENS) {
            throw fatal(call, "macro expansion exceeds the limit of " + Limits.MACRO_TOKENS + " tokens in all");
        }
    }

    void checkLength(Token call, List<Token> expansion) {
        if (expansion.size() > Limits.EXPANSION_TOKENS) {
            throw fatal(
                    call, "macro expansion exceeds the limit of " + Limits.EXPANSION_TOKENS + " tokens in one call");
        }
    }

    void checkDepth(Token token, int depth) {
        if (depth > Limits.BRACKET_DEPTH) {
            throw fatal(token, "nesting exceeds the limit of " + Limits.BRACKET_DEPTH + " levels");
        }
    }
}
