package dev.cruller.frontend.parse;

import dev.cruller.frontend.ast.Attribute;
import java.util.StringJoiner;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/**
 * Feeds the parser. The type of a name, a parenthesis or an attribute depends on the declarations so far, so it is
 * worked out each time the parser looks at it.
 */
final class LexemeStream implements TokenStream {
    /** How far the wording of a syntax error looks back. */
    private static final int LOOK_BEHIND = 3;

    private final Classifier lexemes;
    private final TypeNames typeNames;
    private int position;

    /** The lexeme at the position, which the parser asks for again and again. It holds until the type names change. */
    private @Nullable Lexeme current;

    private int namesSeen;

    LexemeStream(Classifier lexemes, TypeNames typeNames) {
        this.lexemes = lexemes;
        this.typeNames = typeNames;
    }

    @Override
    public Lexeme get(int index) {
        return lexemes.get(index);
    }

    /** Promises that the parser will not seek to before its position. */
    void forgetPast() {
        lexemes.forgetBefore(position - LOOK_BEHIND);
    }

    @Override
    public Lexeme LT(int distance) {
        if (distance == 1) {
            if (current == null || namesSeen != typeNames.changes()) {
                namesSeen = typeNames.changes();
                current = refined(position);
            }
            return current;
        }
        return distance < 0 ? get(position + distance) : refined(position + distance - 1);
    }

    @Override
    public int LA(int distance) {
        return LT(distance).getType();
    }

    private Lexeme refined(int index) {
        Lexeme lexeme = get(index);
        switch (lexeme.getType()) {
            case OpenClC.IDENTIFIER, OpenClC.TYPE_NAME ->
                lexeme.setType(
                        isTypeName(lexeme)
                                ? OpenClC.TYPE_NAME
                                : startsAssembly(index) ? OpenClC.ASM : OpenClC.IDENTIFIER);
            case OpenClC.LPAREN, OpenClC.TYPE_PAREN ->
                lexeme.setType(
                        startsType(get(index + 1)) || isEmptyBeforeBody(index) ? OpenClC.TYPE_PAREN : OpenClC.LPAREN);
            case OpenClC.ATTRIBUTE ->
                lexeme.setType(belongsToStatement(index) ? OpenClC.STATEMENT_ATTRIBUTE : OpenClC.ATTRIBUTE);
            case OpenClC.COLON -> {
                if (followsEnumHead(index) && startsType(get(index + 1))) {
                    lexeme.setType(OpenClC.ENUM_COLON);
                }
            }
            default -> {}
        }
        return lexeme;
    }

    /** Whether only a tag and attributes lie between an {@code enum} and a lexeme. */
    private boolean followsEnumHead(int index) {
        int at = index - 1;
        if (get(at).getType() == OpenClC.IDENTIFIER || get(at).getType() == OpenClC.TYPE_NAME) {
            at--;
        }
        while (at > 1 && get(at).token().is(")") && get(at - 1).token().is(")")) {
            int open = 0;
            do {
                Lexeme lexeme = get(at--);
                open += lexeme.token().is(")") ? 1 : lexeme.token().is("(") ? -1 : 0;
            } while (open > 0 && at > 0);
            if (get(at--).getType() != OpenClC.ATTRIBUTE) {
                return false;
            }
        }
        return get(at).getType() == OpenClC.ENUM;
    }

    /** A plain {@code asm} is no keyword in OpenCL C, so it may also be a name. */
    private boolean startsAssembly(int index) {
        return get(index).token().is("asm")
                && (get(index + 1).getType() == OpenClC.QUALIFIER
                        || (get(index + 1).token().is("(") && get(index + 2).getType() == OpenClC.STRING));
    }

    /** As in {@code ^int() { ... }}. */
    private boolean isEmptyBeforeBody(int index) {
        return get(index + 1).getType() == OpenClC.RPAREN && get(index + 2).getType() == OpenClC.LBRACE;
    }

    private boolean isTypeName(Lexeme name) {
        return typeNames.contains(name.token().text());
    }

    boolean startsType(Lexeme lexeme) {
        return switch (lexeme.getType()) {
            case OpenClC.IDENTIFIER, OpenClC.TYPE_NAME -> isTypeName(lexeme);
            case OpenClC.PRIMITIVE,
                    OpenClC.QUALIFIER,
                    OpenClC.MODIFIER,
                    OpenClC.STRUCT,
                    OpenClC.ENUM,
                    OpenClC.TYPEOF,
                    OpenClC.ATOMIC,
                    OpenClC.ATTRIBUTE,
                    OpenClC.ALIGNAS -> true;
            default -> false;
        };
    }

    /** Whether an attribute is one that only statements have, or stands before a loop or after a label. */
    private boolean belongsToStatement(int index) {
        String name = Attribute.bareName(get(index + 3).token().text());
        if (name.equals("opencl_unroll_hint") || name.equals("fallthrough")) {
            return true;
        }
        int at = index + 1;
        int open = 0;
        do {
            Lexeme lexeme = get(at++);
            open += lexeme.token().is("(") ? 1 : lexeme.token().is(")") ? -1 : 0;
        } while (open > 0 && get(at).getType() != OpenClC.EOF);
        int next = get(at).getType();
        return next == OpenClC.FOR
                || next == OpenClC.WHILE
                || next == OpenClC.DO
                || (get(index - 1).getType() == OpenClC.COLON && !startsType(get(at)));
    }

    @Override
    public void consume() {
        if (get(position).getType() != OpenClC.EOF) {
            seek(position + 1);
        }
    }

    @Override
    public int index() {
        return position;
    }

    @Override
    public void seek(int index) {
        position = index;
        current = null;
    }

    @Override
    public int size() {
        return lexemes.count();
    }

    @Override
    public int mark() {
        return 0;
    }

    @Override
    public void release(int marker) {}

    @Override
    public String getSourceName() {
        return UNKNOWN_SOURCE_NAME;
    }

    @Override
    public @Nullable TokenSource getTokenSource() {
        return null;
    }

    @Override
    public String getText() {
        return getText(Interval.of(0, size() - 1));
    }

    @Override
    public String getText(RuleContext context) {
        return getText(context.getSourceInterval());
    }

    @Override
    public String getText(Token start, Token stop) {
        return getText(Interval.of(start.getTokenIndex(), stop.getTokenIndex()));
    }

    @Override
    public String getText(Interval interval) {
        StringJoiner text = new StringJoiner(" ");
        for (int i = interval.a; i <= interval.b; i++) {
            text.add(get(i).getText());
        }
        return text.toString();
    }
}
