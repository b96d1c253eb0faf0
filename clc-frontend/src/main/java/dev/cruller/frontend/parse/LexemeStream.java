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
                lexeme.setType(isTypeName(lexeme) ? OpenClC.TYPE_NAME : OpenClC.IDENTIFIER);
            case OpenClC.LPAREN, OpenClC.TYPE_PAREN ->
                lexeme.setType(startsType(get(index + 1)) ? OpenClC.TYPE_PAREN : OpenClC.LPAREN);
            case OpenClC.ATTRIBUTE ->
                lexeme.setType(belongsToStatement(index) ? OpenClC.STATEMENT_ATTRIBUTE : OpenClC.ATTRIBUTE);
            default -> {}
        }
        return lexeme;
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

    /** Whether an attribute is one that only statements have, or stands before a loop. */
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
        return next == OpenClC.FOR || next == OpenClC.WHILE || next == OpenClC.DO;
    }

    @Override
    public void consume() {
        if (get(position).getType() != OpenClC.EOF) {
            position++;
        }
    }

    @Override
    public int index() {
        return position;
    }

    @Override
    public void seek(int index) {
        position = index;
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
