package dev.cruller.frontend.parse;

import dev.cruller.frontend.ast.BracketedName;
import dev.cruller.frontend.preprocess.Token;
import dev.cruller.frontend.preprocess.TokenSource;
import dev.cruller.ir.build.BuildAbortedException;
import dev.cruller.ir.build.Diagnostics;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Takes {@code [[attributes]]} out of the tokens, and leaves an {@code __attribute__} for each that has an effect. Two
 * opening brackets mean nothing else in C, and the arguments of an unknown attribute follow no grammar.
 */
final class BracketedAttributes implements TokenSource {
    private final TokenSource source;
    private final Diagnostics diagnostics;
    private final Deque<Token> ready = new ArrayDeque<>();
    private Token ahead;

    BracketedAttributes(TokenSource source, Diagnostics diagnostics) {
        this.source = source;
        this.diagnostics = diagnostics;
        this.ahead = source.next();
    }

    @Override
    public Token next() {
        while (ready.isEmpty()) {
            Token token = take();
            if (!token.is("[") || !skip("[")) {
                return token;
            }
            do {
                if (ahead.kind() == Token.Kind.IDENTIFIER) {
                    entry();
                }
            } while (skip(","));
            for (int closed = 0; closed < 2; closed++) {
                if (!skip("]")) {
                    throw expected("']]'");
                }
            }
        }
        return ready.removeFirst();
    }

    private void entry() {
        Token first = take();
        BracketedName name = new BracketedName("", first.text());
        if (skip(":")) {
            if (!skip(":") || ahead.kind() != Token.Kind.IDENTIFIER) {
                throw expected("'::' and a name");
            }
            name = new BracketedName(first.text(), take().text());
        }
        List<Token> arguments = arguments();
        if (name.hasEffect()) {
            Token open = first.replacedBy(Token.Kind.PUNCTUATOR, "(");
            Token close = first.replacedBy(Token.Kind.PUNCTUATOR, ")");
            ready.addAll(List.of(first.replacedBy(Token.Kind.IDENTIFIER, "__attribute__"), open, open));
            ready.add(first.replacedBy(Token.Kind.IDENTIFIER, name.name()));
            ready.addAll(arguments);
            ready.addAll(List.of(close, close));
        } else if (name.version() == 0) {
            diagnostics.warning(first.locate(diagnostics.sources()), "unknown attribute '" + name + "' ignored");
        }
    }

    /** With their parentheses, if there are any. */
    private List<Token> arguments() {
        List<Token> tokens = new ArrayList<>();
        for (int open = 0; open > 0 || (tokens.isEmpty() && ahead.is("(")); tokens.add(take())) {
            if (ahead.isEnd()) {
                throw expected("')'");
            }
            open += ahead.is("(") ? 1 : ahead.is(")") ? -1 : 0;
        }
        return tokens;
    }

    private Token take() {
        Token taken = ahead;
        ahead = source.next();
        return taken;
    }

    private boolean skip(String punctuator) {
        boolean isThere = ahead.is(punctuator);
        if (isThere) {
            take();
        }
        return isThere;
    }

    private BuildAbortedException expected(String what) {
        return diagnostics.fatal(ahead.locate(diagnostics.sources()), "expected " + what + " in the attribute");
    }
}
