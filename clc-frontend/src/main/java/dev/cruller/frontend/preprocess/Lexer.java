package dev.cruller.frontend.preprocess;

import dev.cruller.frontend.source.Limits;
import dev.cruller.ir.Location;
import dev.cruller.ir.build.Diagnostics;
import dev.cruller.ir.build.SourceFile;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts one file into preprocessing tokens. */
final class Lexer {
    private final Cursor cursor;
    private final Diagnostics diagnostics;
    private final StringBuilder text = new StringBuilder();
    private String name;
    private int lineShift;
    private boolean atLineStart = true;
    private boolean startedLine;
    private boolean sawSpace;

    Lexer(SourceFile file, Diagnostics diagnostics) {
        this.cursor = new Cursor(file);
        this.name = file.name();
        this.diagnostics = diagnostics;
    }

    /** The tokens of a text with one {@code char} per byte, all on one line and placed at {@code location}. */
    static List<Token> tokenize(String bytes, Location location, Diagnostics diagnostics) {
        Lexer lexer =
                new Lexer(SourceFile.of(location.file(), bytes.getBytes(StandardCharsets.ISO_8859_1)), diagnostics);
        List<Token> tokens = new ArrayList<>();
        for (Token token = lexer.next(); !token.isEnd(); token = lexer.next()) {
            tokens.add(new Token(token.kind(), token.text(), location, null, token.followsSpace(), false));
        }
        return tokens;
    }

    Token next() {
        while (atEndOfLine() && cursor.peek() != Cursor.END) {
            cursor.take();
            atLineStart = true;
            sawSpace = true;
        }
        Location location = location();
        text.setLength(0);
        Token.Kind kind = scan();
        String spelling = kind == Token.Kind.PUNCTUATOR ? withoutDigraph(text.toString()) : text.toString();
        Token token = new Token(kind, spelling, location, null, sawSpace, false);
        startedLine = atLineStart;
        atLineStart = false;
        sawSpace = false;
        return token;
    }

    /** Whether the last token was the first of its line. */
    boolean startedLine() {
        return startedLine;
    }

    /** Skips blanks and comments, and tells whether the line has no more tokens. */
    boolean atEndOfLine() {
        while (true) {
            int c = cursor.peek();
            int blank = blankWidth(c);
            if (blank > 0) {
                cursor.skip(blank);
            } else if (c == '/' && cursor.peek(1) == '*') {
                skipBlockComment();
            } else if (c == '/' && cursor.peek(1) == '/') {
                while (cursor.peek() != '\n' && cursor.peek() != Cursor.END) {
                    cursor.take();
                }
            } else {
                return c == '\n' || c == Cursor.END;
            }
            sawSpace = true;
        }
    }

    List<Token> restOfLine() {
        List<Token> tokens = new ArrayList<>();
        while (!atEndOfLine()) {
            tokens.add(next());
            if (tokens.size() > Limits.EXPANSION_TOKENS) {
                throw diagnostics.fatal(location(), "a directive has more than " + Limits.EXPANSION_TOKENS + " tokens");
            }
        }
        return tokens;
    }

    void skipLine() {
        while (!atEndOfLine()) {
            text.setLength(0);
            scan();
            sawSpace = false;
        }
    }

    /** Reads {@code "name"} or {@code <name>}, inside which nothing is an escape or a comment; null if neither. */
    @Nullable
    String headerName() {
        if (atEndOfLine() || (cursor.peek() != '"' && cursor.peek() != '<')) {
            return null;
        }
        text.setLength(0);
        char closing = cursor.peek() == '<' ? '>' : '"';
        do {
            text.append(cursor.take());
        } while (cursor.peek() != closing && cursor.peek() != '\n' && cursor.peek() != Cursor.END);
        if (cursor.peek() == closing) {
            text.append(cursor.take());
        }
        return text.toString();
    }

    /** Gives the next line another name and number, and returns its real number. */
    int renameNextLine(String newName, int newLine) {
        name = newName;
        lineShift = newLine - (cursor.line() + 1);
        return cursor.line() + 1;
    }

    private Location location() {
        return new Location(name, cursor.line() + lineShift, cursor.column());
    }

    /** Besides C's blanks: NUL, the DOS end mark, a no-break space, and the byte order mark of a joined file. */
    private int blankWidth(int c) {
        return switch (c) {
            case ' ', '\t', '\f', 0x0b, 0, 0x1a, 0xa0 -> 1;
            case 0xc2 -> cursor.peek(1) == 0xa0 ? 2 : 0;
            case 0xef -> cursor.peek(1) == 0xbb && cursor.peek(2) == 0xbf ? 3 : 0;
            default -> 0;
        };
    }

    private void skipBlockComment() {
        Location start = location();
        cursor.skip(2);
        while (cursor.peek() != '*' || cursor.peek(1) != '/') {
            if (cursor.peek() == Cursor.END) {
                throw diagnostics.fatal(start, "unterminated comment");
            }
            cursor.take();
        }
        cursor.skip(2);
    }

    private Token.Kind scan() {
        int c = cursor.peek();
        if (c == Cursor.END) {
            return Token.Kind.END;
        }
        if (isDigit(c) || (c == '.' && isDigit(cursor.peek(1)))) {
            scanNumber();
            return Token.Kind.NUMBER;
        }
        if (c == 'L' && cursor.peek(1) == '\'') {
            text.append(cursor.take());
            return scanQuoted();
        }
        if (isWordPart(c)) {
            do {
                text.append(cursor.take());
                c = cursor.peek();
            } while (isWordPart(c) && (c <= 0xa0 || blankWidth(c) == 0));
            return Token.Kind.IDENTIFIER;
        }
        if (c == '"' || c == '\'') {
            return scanQuoted();
        }
        int length = punctuatorLength(c);
        for (int i = 0; i < Math.max(length, 1); i++) {
            text.append(cursor.take());
        }
        return length > 0 ? Token.Kind.PUNCTUATOR : Token.Kind.OTHER;
    }

    private void scanNumber() {
        while (true) {
            char taken = cursor.take();
            text.append(taken);
            int c = cursor.peek();
            boolean isExponentSign = (c == '+' || c == '-') && "eEpP".indexOf(taken) >= 0;
            if (!isExponentSign && c != '.' && !(isWordPart(c) && c < 0x80)) {
                return;
            }
        }
    }

    private Token.Kind scanQuoted() {
        char quote = cursor.take();
        text.append(quote);
        boolean escaped = false;
        while (cursor.peek() != '\n' && cursor.peek() != Cursor.END) {
            char c = cursor.take();
            text.append(c);
            if (c == quote && !escaped) {
                return quote == '"' ? Token.Kind.STRING : Token.Kind.CHARACTER;
            }
            escaped = c == '\\' && !escaped;
        }
        return Token.Kind.OTHER;
    }

    private int punctuatorLength(int c) {
        int next = cursor.peek(1);
        return switch (c) {
            case '(', ')', '[', ']', '{', '}', ',', ';', '?', '~' -> 1;
            case '*', '/', '^', '!', '=' -> next == '=' ? 2 : 1;
            case '+', '&', '|' -> next == c || next == '=' ? 2 : 1;
            case '-' -> next == c || next == '=' || next == '>' ? 2 : 1;
            case '>' -> next == c ? (cursor.peek(2) == '=' ? 3 : 2) : next == '=' ? 2 : 1;
            case '<' -> next == c ? (cursor.peek(2) == '=' ? 3 : 2) : next == '=' || next == ':' || next == '%' ? 2 : 1;
            case '%' ->
                next == ':' && cursor.peek(2) == '%' && cursor.peek(3) == ':'
                        ? 4
                        : next == '=' || next == '>' || next == ':' ? 2 : 1;
            case ':' -> next == '>' ? 2 : 1;
            case '#' -> next == c ? 2 : 1;
            case '.' -> next == c && cursor.peek(2) == c ? 3 : 1;
            default -> 0;
        };
    }

    /** Also shares the text of the commonest punctuators. */
    private static String withoutDigraph(String punctuator) {
        return switch (punctuator) {
            case "," -> ",";
            case ";" -> ";";
            case "(" -> "(";
            case ")" -> ")";
            case "[", "<:" -> "[";
            case "]", ":>" -> "]";
            case "{", "<%" -> "{";
            case "}", "%>" -> "}";
            case "%:" -> "#";
            case "%:%:" -> "##";
            default -> punctuator;
        };
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isWordPart(int c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || isDigit(c) || c == '_' || c == '$' || c >= 0x80;
    }
}
