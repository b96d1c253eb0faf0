package dev.cruller.frontend.parse;

import dev.cruller.frontend.options.Dialect;
import dev.cruller.frontend.preprocess.Token;
import dev.cruller.frontend.preprocess.TokenSource;
import dev.cruller.frontend.source.Limits;
import dev.cruller.ir.Location;
import dev.cruller.ir.build.Diagnostics;
import java.util.ArrayList;
import java.util.List;

/** Gives preprocessed tokens their types, applies the pragmas among them, and bounds the nesting of brackets. */
final class Classifier {
    private final TokenSource tokens;
    private final Dialect dialect;
    private final Diagnostics diagnostics;
    private final List<Lexeme> lexemes = new ArrayList<>();
    private final List<Bracket> brackets = new ArrayList<>();
    private boolean mayContract = true;
    private int packing;
    private int forgotten;
    private boolean hasEnded;

    /** An open bracket, and the state of {@code FP_CONTRACT} before it. */
    private record Bracket(boolean isBrace, boolean mayContract) {}

    Classifier(TokenSource tokens, Dialect dialect, Diagnostics diagnostics) {
        this.tokens = tokens;
        this.dialect = dialect;
        this.diagnostics = diagnostics;
    }

    /** The lexeme at an index, or the nearest that is known. The last one is the end of the file. */
    Lexeme get(int index) {
        // Only the next lexeme shows whether a comma stays.
        while (!hasEnded && count() <= index + 1) {
            accept(tokens.next());
        }
        return lexemes.get(Math.clamp(index - forgotten, 0, lexemes.size() - 1));
    }

    /** The number of lexemes so far. */
    int count() {
        return forgotten + lexemes.size();
    }

    /** Waits until most can go, so that a long look ahead is not moved again and again. */
    void forgetBefore(int index) {
        if (index - forgotten > lexemes.size() / 2) {
            lexemes.subList(0, index - forgotten).clear();
            forgotten = index;
        }
    }

    private void accept(Token token) {
        switch (token.kind()) {
            case IDENTIFIER -> word(token);
            case NUMBER, CHARACTER -> add(token, OpenClC.LITERAL);
            case STRING -> add(token, OpenClC.STRING);
            case PUNCTUATOR -> punctuator(token);
            case OTHER -> stray(token);
            case CONTRACT_PRAGMA -> mayContract = token.is("ON");
            case PACK_PRAGMA -> packing = Integer.parseInt(token.text());
            case END -> {
                add(token, OpenClC.EOF);
                hasEnded = true;
            }
        }
    }

    private void word(Token token) {
        if (token.is("__block") && dialect.has("__opencl_c_device_enqueue")) {
            diagnostics.error(token.locate(diagnostics.sources()), "OpenCL C has no '__block' storage class");
        } else if (!Keywords.isIgnored(token.text())) {
            add(token, Keywords.typeOfWord(token.text(), dialect));
        }
    }

    private void punctuator(Token token) {
        int type = Keywords.typeOfPunctuator(token.text());
        switch (type) {
            case Lexeme.INVALID_TYPE -> {
                stray(token);
                return;
            }
            case OpenClC.LPAREN, OpenClC.LBRACKET -> open(token);
            case OpenClC.LBRACE -> openBrace(token);
            case OpenClC.RPAREN, OpenClC.RBRACKET -> close();
            case OpenClC.RBRACE -> closeBrace(token);
            default -> {}
        }
        add(token, type);
    }

    private void open(Token token) {
        brackets.add(new Bracket(token.is("{"), mayContract));
        if (brackets.size() > Limits.BRACKET_DEPTH) {
            throw diagnostics.fatal(
                    token.locate(diagnostics.sources()),
                    "bracket nesting exceeds the limit of " + Limits.BRACKET_DEPTH + " levels");
        }
    }

    /** Gives a block literal the list of parameters that it leaves out, so that a type is never followed by a body. */
    private void openBrace(Token token) {
        int before = lexemes.size() - 1;
        while (before >= 0 && mayBeInResultType(lexemes.get(before))) {
            before--;
        }
        if (before >= 0 && lexemes.get(before).getType() == OpenClC.CARET) {
            add(token, OpenClC.LPAREN);
            add(token, OpenClC.RPAREN);
        }
        open(token);
    }

    private static boolean mayBeInResultType(Lexeme lexeme) {
        return switch (lexeme.getType()) {
            case OpenClC.IDENTIFIER,
                    OpenClC.TYPE_NAME,
                    OpenClC.PRIMITIVE,
                    OpenClC.QUALIFIER,
                    OpenClC.STRUCT,
                    OpenClC.ENUM,
                    OpenClC.STAR -> true;
            default -> false;
        };
    }

    private void close() {
        if (!brackets.isEmpty()) {
            Bracket bracket = brackets.removeLast();
            if (bracket.isBrace()) {
                mayContract = bracket.mayContract();
            }
        }
    }

    /** Drops a list's last comma and gives a block's last label a statement, which spares the grammar a lookahead. */
    private void closeBrace(Token token) {
        int count = lexemes.size();
        if (count >= 2 && lexemes.getLast().getType() == OpenClC.COMMA) {
            int before = lexemes.get(count - 2).getType();
            if (before != OpenClC.LBRACE && before != OpenClC.SEMICOLON) {
                lexemes.removeLast();
            }
        } else if (count >= 2 && lexemes.getLast().getType() == OpenClC.COLON) {
            add(token, OpenClC.SEMICOLON);
        }
        close();
    }

    private void stray(Token token) {
        Location location = token.locate(diagnostics.sources());
        char first = token.text().charAt(0);
        if (first == '"' || first == '\'' || first == 'L') {
            throw diagnostics.fatal(location, "missing terminating " + (first == '"' ? '"' : '\'') + " character");
        }
        String shown =
                Character.isISOControl(first) ? "byte 0x" + Integer.toHexString(first) : "'" + token.text() + "'";
        diagnostics.error(location, "stray " + shown + " in the program");
    }

    private void add(Token token, int type) {
        lexemes.add(new Lexeme(token, type, count(), mayContract, packing));
    }
}
