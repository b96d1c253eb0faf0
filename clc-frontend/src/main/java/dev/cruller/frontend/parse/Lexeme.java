package dev.cruller.frontend.parse;

import dev.cruller.frontend.preprocess.Token;
import dev.cruller.ir.build.SourceFile;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.TokenSource;
import org.jspecify.annotations.Nullable;

/** A preprocessed token as ANTLR sees it, with the pragmas in force where it stands. */
final class Lexeme implements org.antlr.v4.runtime.Token {
    private final Token token;
    private final int index;
    private final boolean mayContract;
    private final byte packing;
    private short type;

    Lexeme(Token token, int type, int index, boolean mayContract, int packing) {
        this.token = token;
        this.type = (short) type;
        this.index = index;
        this.mayContract = mayContract;
        this.packing = (byte) packing;
    }

    static Lexeme of(org.antlr.v4.runtime.Token matched) {
        return (Lexeme) matched;
    }

    Token token() {
        return token;
    }

    boolean mayContract() {
        return mayContract;
    }

    /** The greatest alignment of a struct's members, or 0. */
    int packing() {
        return packing;
    }

    void setType(int newType) {
        type = (short) newType;
    }

    @Override
    public String getText() {
        return SourceFile.decode(token.text());
    }

    @Override
    public int getType() {
        return type;
    }

    @Override
    public int getLine() {
        return token.location().line();
    }

    @Override
    public int getCharPositionInLine() {
        return token.location().column() - 1;
    }

    @Override
    public int getChannel() {
        return DEFAULT_CHANNEL;
    }

    @Override
    public int getTokenIndex() {
        return index;
    }

    @Override
    public int getStartIndex() {
        return -1;
    }

    @Override
    public int getStopIndex() {
        return -1;
    }

    @Override
    public @Nullable TokenSource getTokenSource() {
        return null;
    }

    @Override
    public @Nullable CharStream getInputStream() {
        return null;
    }
}
