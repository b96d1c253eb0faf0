package dev.cruller.frontend.preprocess;

import dev.cruller.ir.Location;
import dev.cruller.ir.build.Expansion;
import dev.cruller.ir.build.SourceMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A preprocessing token.
 *
 * @param text one {@code char} per source byte
 * @param location in the source; for a token from a macro's body, that of the outermost call
 * @param trail the macros that led from that call to the token
 * @param isHidden whether it is a name that may no longer expand
 */
public record Token(
        Kind kind, String text, Location location, @Nullable Expansion trail, boolean followsSpace, boolean isHidden) {
    /** The classes of token. */
    public enum Kind {
        IDENTIFIER,
        NUMBER,
        CHARACTER,
        STRING,
        PUNCTUATOR,
        /** A stray character or an unclosed quote, which is an error only if it reaches the parser. */
        OTHER,
        /** The {@code FP_CONTRACT} pragma. The text is {@code ON} or {@code OFF}. */
        CONTRACT_PRAGMA,
        /** The {@code pack} pragma. The text is the greatest alignment of members from now on, or 0. */
        PACK_PRAGMA,
        END
    }

    static Token end(Location location) {
        return new Token(Kind.END, "", location, null, false, false);
    }

    public boolean is(String spelling) {
        return text.equals(spelling);
    }

    public boolean isEnd() {
        return kind == Kind.END;
    }

    boolean isIdentifier() {
        return kind == Kind.IDENTIFIER;
    }

    /** The location to give to a diagnostic or a syntax node: one that the map can lead back to the trail. */
    public Location locate(SourceMap sources) {
        if (trail == null) {
            return location;
        }
        Location own = new Location(location.file(), location.line(), location.column());
        sources.setTrail(own, trail);
        return own;
    }

    /** Another token in this one's place. */
    public Token replacedBy(Kind newKind, String newText) {
        return new Token(newKind, newText, location, trail, followsSpace, false);
    }

    Token withSpace(boolean space) {
        return space == followsSpace ? this : new Token(kind, text, location, trail, space, isHidden);
    }

    Token hidden() {
        return new Token(kind, text, location, trail, followsSpace, true);
    }

    /** The tokens as they were written, with any white space between two as one space. */
    static String spell(List<Token> tokens) {
        StringBuilder spelling = new StringBuilder();
        for (Token token : tokens) {
            spelling.append(token.followsSpace && !spelling.isEmpty() ? " " : "")
                    .append(token.text);
        }
        return spelling.toString();
    }
}
