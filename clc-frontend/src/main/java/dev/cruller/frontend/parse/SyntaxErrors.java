package dev.cruller.frontend.parse;

import dev.cruller.ir.Location;
import dev.cruller.ir.build.Diagnostics;
import java.util.List;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Words each syntax error, and resumes after the statement or the declaration that holds it. */
final class SyntaxErrors extends DefaultErrorStrategy {
    private final LexemeStream tokens;
    private final Diagnostics diagnostics;
    private int lastReported = -1;

    SyntaxErrors(LexemeStream tokens, Diagnostics diagnostics) {
        this.tokens = tokens;
        this.diagnostics = diagnostics;
    }

    boolean hasReported() {
        return lastReported >= 0;
    }

    /** ANTLR's own check costs a follow set at each loop. The next match fails anyway, and says it better. */
    @Override
    public void sync(Parser parser) {}

    @Override
    public Token recoverInline(Parser parser) {
        throw new InputMismatchException(parser);
    }

    @Override
    public void reportError(Parser parser, RecognitionException error) {
        // Each rule that the exception passes through calls this again.
        if (tokens.index() != lastReported) {
            lastReported = tokens.index();
            report(parser.getContext(), error);
        }
    }

    @Override
    public void recover(Parser parser, RecognitionException error) {
        ParserRuleContext rule = parser.getContext();
        if (!(rule instanceof OpenClC.ExternalContext) && !(rule.parent instanceof OpenClC.BlockContext)) {
            throw error;
        }
        skip(rule);
    }

    /** Moves past the first semicolon or block that ends the rule and lies beyond the error. */
    private void skip(ParserRuleContext rule) {
        int error = tokens.index();
        int braces = 0;
        int parentheses = 0;
        boolean hasHeader = false;
        tokens.seek(rule.start.getTokenIndex());
        while (tokens.LA(1) != OpenClC.EOF) {
            int type = tokens.LA(1);
            if (type == OpenClC.RBRACE && braces == 0 && rule.parent != null) {
                return;
            }
            boolean isPastError = tokens.index() >= error;
            tokens.consume();
            switch (type) {
                case OpenClC.FOR -> hasHeader = true;
                case OpenClC.LBRACE -> braces++;
                case OpenClC.RBRACE -> braces--;
                case OpenClC.LPAREN, OpenClC.TYPE_PAREN -> parentheses++;
                case OpenClC.RPAREN -> parentheses--;
                default -> {}
            }
            boolean ends = type == OpenClC.RBRACE
                    ? !continuesAfterBrace()
                    : type == OpenClC.SEMICOLON && !(hasHeader && parentheses > 0);
            if (ends && isPastError && braces <= 0 && tokens.LA(1) != OpenClC.ELSE) {
                return;
            }
        }
        lastReported = tokens.index();
    }

    private boolean continuesAfterBrace() {
        int next = tokens.LA(1);
        return next == OpenClC.COMMA
                || next == OpenClC.RPAREN
                || next == OpenClC.ATTRIBUTE
                || (next == OpenClC.IDENTIFIER && tokens.LA(2) == OpenClC.SEMICOLON);
    }

    private void report(ParserRuleContext rule, RecognitionException error) {
        Lexeme found = tokens.LT(1);
        Lexeme unknownType = unknownType(rule);
        if (found.getType() == OpenClC.ASM) {
            diagnostics.error(locate(found), "inline assembly is not supported here");
        } else if (unknownType != null) {
            diagnostics.error(
                    locate(unknownType), "unknown type name '" + unknownType.getText() + "'" + hint(unknownType));
        } else {
            String expected = expected(rule, error);
            String before =
                    found.getType() == OpenClC.EOF ? " at the end of the input" : " before '" + shorten(found) + "'";
            boolean belongsEarlier = expected.startsWith("'") || found.getType() == OpenClC.EOF;
            diagnostics.error(belongsEarlier ? afterPrevious(found) : locate(found), "expected " + expected + before);
        }
    }

    /** A name that stands where only a type could. */
    private @Nullable Lexeme unknownType(ParserRuleContext rule) {
        boolean wantsType = rule instanceof OpenClC.SpecifiersContext
                || rule instanceof OpenClC.ExternalContext
                || rule instanceof OpenClC.MembersContext
                || (rule instanceof OpenClC.ParametersContext && tokens.LA(-1) == OpenClC.COMMA)
                || (rule instanceof OpenClC.SuffixContext && tokens.LA(-1) == OpenClC.LPAREN);
        if (tokens.LA(1) == OpenClC.IDENTIFIER && wantsType) {
            return tokens.LT(1);
        }
        boolean followsLoneName =
                tokens.LA(-1) == OpenClC.IDENTIFIER && rule.start.getTokenIndex() == tokens.index() - 1;
        boolean continuesDeclaration = tokens.LA(1) == OpenClC.IDENTIFIER || tokens.startsType(tokens.LT(1));
        if (continuesDeclaration
                && followsLoneName
                && tokens.LT(-1).getLine() == tokens.LT(1).getLine()) {
            return tokens.LT(-1);
        }
        boolean endsPointerCast = tokens.LA(1) == OpenClC.RPAREN
                && tokens.LA(-1) == OpenClC.STAR
                && tokens.LA(-2) == OpenClC.IDENTIFIER
                && tokens.LA(-3) == OpenClC.LPAREN;
        return endsPointerCast ? tokens.LT(-2) : null;
    }

    /** OpenCL C 1.2 is the default, which surprises the authors of later code. */
    private static String hint(Lexeme unknownType) {
        String name = unknownType.getText();
        boolean isLater = name.equals("generic")
                || name.equals("pipe")
                || name.equals("reserve_id_t")
                || name.startsWith("atomic_")
                || name.startsWith("memory_");
        return isLater ? "; it may need -cl-std=CL2.0 or -cl-std=CL3.0" : "";
    }

    private static String expected(ParserRuleContext rule, RecognitionException error) {
        if (error instanceof InputMismatchException && error.getExpectedTokens().size() == 1) {
            return describe(error.getExpectedTokens().get(0));
        }
        return switch (rule.getRuleIndex()) {
            case OpenClC.RULE_external -> "a declaration";
            case OpenClC.RULE_declaration ->
                ((OpenClC.DeclarationContext) rule).first == null ? "a name or ';'" : "';'";
            case OpenClC.RULE_specifiers, OpenClC.RULE_parameters -> "a type";
            case OpenClC.RULE_declarator, OpenClC.RULE_name, OpenClC.RULE_attributeEntry -> "a name";
            case OpenClC.RULE_struct, OpenClC.RULE_enumeration -> "a name or '{'";
            case OpenClC.RULE_open -> "'('";
            case OpenClC.RULE_statement -> "a statement";
            case OpenClC.RULE_simpleStatement -> "';'";
            default -> "an expression";
        };
    }

    private static String describe(int type) {
        for (String punctuator : List.of("(", ")", "[", "]", "{", "}", ",", ";", ":", "=")) {
            if (Keywords.typeOfPunctuator(punctuator) == type) {
                return "'" + punctuator + "'";
            }
        }
        return type == OpenClC.WHILE ? "'while'" : type == OpenClC.STRING ? "a string" : "a name";
    }

    /** What is missing at the end of a line is shown there, and not on the next one. */
    private Location afterPrevious(Lexeme found) {
        Lexeme previous = tokens.LT(-1);
        Location last = previous.token().location();
        if (previous.getLine() == found.getLine()
                && last.file().equals(found.token().location().file())) {
            return locate(found);
        }
        return previous.token().trail() != null
                ? locate(previous)
                : new Location(
                        last.file(),
                        last.line(),
                        last.column() + previous.token().text().length());
    }

    private Location locate(Lexeme lexeme) {
        return lexeme.token().locate(diagnostics.sources());
    }

    private static String shorten(Lexeme lexeme) {
        String text = lexeme.getText();
        return text.length() <= 40 ? text : text.substring(0, 40) + "...";
    }
}
