package dev.cruller.frontend.preprocess;

import dev.cruller.frontend.ir.Location;
import java.util.List;

/** Gives tokens one at a time, and then end tokens for ever. */
interface TokenSource {
    Token next();

    /** The tokens of a list. */
    final class Listed implements TokenSource {
        private final List<Token> tokens;
        private final Location end;
        private int index;

        Listed(List<Token> tokens, Location end) {
            this.tokens = tokens;
            this.end = end;
        }

        @Override
        public Token next() {
            return index < tokens.size() ? tokens.get(index++) : Token.end(end);
        }
    }
}
