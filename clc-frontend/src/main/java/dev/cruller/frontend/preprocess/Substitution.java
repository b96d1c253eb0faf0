package dev.cruller.frontend.preprocess;

import dev.cruller.ir.build.Expansion;
import dev.cruller.ir.build.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts the arguments of one call into a macro's body, and carries out {@code #} and {@code ##}. */
final class Substitution {
    private final Macro macro;
    private final Token call;
    private final List<List<Token>> arguments;
    private final Map<Integer, List<Token>> expandedArguments = new HashMap<>();
    private final Environment environment;
    private final int depth;

    Substitution(Macro macro, Token call, List<List<Token>> arguments, Environment environment, int depth) {
        this.macro = macro;
        this.call = call;
        this.arguments = arguments;
        this.environment = environment;
        this.depth = depth;
    }

    List<Token> result() {
        environment.charge(call, macro.body().size() / 8);
        List<Token> tokens = substitute(0, macro.body().size());
        if (!tokens.isEmpty()) {
            tokens.set(0, tokens.getFirst().withSpace(false));
        }
        return tokens;
    }

    private List<Token> substitute(int from, int to) {
        List<Token> body = macro.body();
        List<Token> result = new ArrayList<>(to - from);
        boolean leftIsEmpty = true;
        int at = from;
        while (at < to) {
            if (body.get(at).is("##")) {
                at++;
                continue;
            }
            int end = endOfOperand(at);
            boolean joinsLeft = at > from && body.get(at - 1).is("##");
            List<Token> piece =
                    operand(at, joinsLeft || (end < to && body.get(end).is("##")));
            if (joinsLeft && !leftIsEmpty && body.get(at - 2).is(",") && isRest(at)) {
                // The GNU form ", ## __VA_ARGS__" drops the comma if there are no arguments, and joins nothing.
                if (piece.isEmpty()) {
                    result.removeLast();
                    leftIsEmpty = true;
                }
                result.addAll(piece);
            } else if (!piece.isEmpty()) {
                int first = result.size();
                result.addAll(piece);
                if (joinsLeft && !leftIsEmpty) {
                    paste(result, first);
                } else {
                    result.set(first, piece.getFirst().withSpace(body.get(at).followsSpace()));
                }
                leftIsEmpty = false;
            } else if (!joinsLeft) {
                leftIsEmpty = true;
            }
            environment.checkLength(call, result);
            at = end;
        }
        return result;
    }

    private int endOfOperand(int at) {
        int start = macro.isStringizer(at) ? at + 1 : at;
        return (macro.isOption(start) ? macro.endOfOption(start) : start) + 1;
    }

    private boolean isRest(int at) {
        return macro.form() == Macro.Form.VARIADIC && macro.parameterAt(at) == arguments.size() - 1;
    }

    private List<Token> operand(int at, boolean asWritten) {
        if (macro.isStringizer(at)) {
            return List.of(place(at).replacedBy(Token.Kind.STRING, stringize(operand(at + 1, true))));
        }
        if (macro.isOption(at)) {
            return expanded(arguments.size() - 1).isEmpty() ? List.of() : substitute(at + 2, macro.endOfOption(at));
        }
        int parameter = macro.parameterAt(at);
        if (parameter < 0) {
            return List.of(place(at));
        }
        return asWritten ? arguments.get(parameter) : expanded(parameter);
    }

    private List<Token> expanded(int parameter) {
        List<Token> tokens = expandedArguments.get(parameter);
        if (tokens == null) {
            tokens = MacroExpander.expandAll(arguments.get(parameter), call, environment, depth + 1);
            expandedArguments.put(parameter, tokens);
        }
        return tokens;
    }

    /** A token of the body, moved to the call. */
    private Token place(int at) {
        Token token = macro.body().get(at);
        Expansion trail =
                token.location().isKnown() ? new Expansion(macro.name(), token.location(), call.trail()) : call.trail();
        return new Token(token.kind(), token.text(), call.location(), trail, token.followsSpace(), false);
    }

    private String stringize(List<Token> tokens) {
        StringBuilder literal = new StringBuilder("\"");
        for (Token token : tokens) {
            boolean isQuoted = token.kind() == Token.Kind.STRING || token.kind() == Token.Kind.CHARACTER;
            environment.charge(call, token.text().length());
            literal.append(token.followsSpace() && literal.length() > 1 ? " " : "");
            literal.append(isQuoted ? Literals.escape(token.text()) : token.text());
        }
        return literal.append('"').toString();
    }

    /** Joins the token at an index to the one before it. */
    private void paste(List<Token> tokens, int index) {
        Token left = tokens.get(index - 1);
        String text = left.text() + tokens.get(index).text();
        environment.charge(call, 1 + text.length() / 8);
        List<Token> joined =
                text.startsWith("/*") ? List.of() : Lexer.tokenize(text, left.location(), environment.diagnostics());
        if (joined.size() == 1) {
            tokens.remove(index);
            tokens.set(
                    index - 1,
                    left.replacedBy(joined.getFirst().kind(), joined.getFirst().text()));
        } else {
            environment.error(call, "pasting formed '" + SourceFile.decode(text) + "', which is not one token");
        }
    }
}
