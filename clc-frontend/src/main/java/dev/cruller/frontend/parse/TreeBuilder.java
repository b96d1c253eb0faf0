package dev.cruller.frontend.parse;

import dev.cruller.frontend.preprocess.Literals;
import dev.cruller.frontend.source.Limits;
import dev.cruller.ir.Location;
import dev.cruller.ir.build.BuildAbortedException;
import dev.cruller.ir.build.Diagnostics;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Ties together the builders of the syntax tree, which call each other as the grammar's rules do. */
final class TreeBuilder {
    private final Diagnostics diagnostics;
    private final DeclarationBuilder declarations = new DeclarationBuilder(this);
    private final TypeBuilder types = new TypeBuilder(this);
    private final StatementBuilder statements = new StatementBuilder(this);
    private final ExpressionBuilder expressions = new ExpressionBuilder(this);
    private int depth;

    TreeBuilder(Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
    }

    static BuildAbortedException tooDeep(Token token, Diagnostics diagnostics) {
        return diagnostics.fatal(
                Lexeme.of(token).token().locate(diagnostics.sources()),
                "nesting of expressions and statements exceeds the limit of " + Limits.TREE_DEPTH + " levels");
    }

    DeclarationBuilder declarations() {
        return declarations;
    }

    TypeBuilder types() {
        return types;
    }

    StatementBuilder statements() {
        return statements;
    }

    ExpressionBuilder expressions() {
        return expressions;
    }

    Diagnostics diagnostics() {
        return diagnostics;
    }

    Location locate(Token token) {
        return Lexeme.of(token).token().locate(diagnostics.sources());
    }

    void error(Token token, String message) {
        diagnostics.error(locate(token), message);
    }

    /** Accounts for a list of the grammar that becomes a chain in the tree. */
    void descend(Token token, int levels) {
        depth += levels;
        if (depth > Limits.TREE_DEPTH) {
            throw tooDeep(token, diagnostics);
        }
    }

    void ascend(int levels) {
        depth -= levels;
    }

    /** The bytes of adjacent string literals. */
    String strings(List<Token> literals) {
        StringBuilder bytes = new StringBuilder();
        for (Token literal : literals) {
            bytes.append(Literals.string(Lexeme.of(literal).token(), diagnostics));
        }
        return bytes.toString();
    }
}
