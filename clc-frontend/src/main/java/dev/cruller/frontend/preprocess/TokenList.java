package dev.cruller.frontend.preprocess;

import dev.cruller.ir.Location;
import java.util.List;

/** The tokens of a list. */
final class TokenList implements TokenSource {
    private final List<Token> tokens;
    private final Location end;
    private int index;

    TokenList(List<Token> tokens, Location end) {
        this.tokens = tokens;
        this.end = end;
    }

    @Override
    public Token next() {
        return index < tokens.size() ? tokens.get(index++) : Token.end(end);
    }
}
