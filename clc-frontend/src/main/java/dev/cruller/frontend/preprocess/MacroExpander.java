package dev.cruller.frontend.preprocess;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replaces the macro calls among the tokens of a source. */
final class MacroExpander implements TokenSource {
    private final TokenSource source;
    private final Environment environment;
    private final int depth;
    private final ArrayDeque<Result> results = new ArrayDeque<>();
    private @Nullable Token putBack;

    /** What a macro gave, still being read. */
    private record Result(Macro macro, Iterator<Token> tokens) {}

    /** The depth counts the macro calls in whose arguments the source lies. */
    MacroExpander(TokenSource source, Environment environment, int depth) {
        this.source = source;
        this.environment = environment;
        this.depth = depth;
    }

    static List<Token> expandAll(List<Token> tokens, Token place, Environment environment, int depth) {
        environment.checkDepth(place, depth);
        MacroExpander expander = new MacroExpander(new TokenList(tokens, place.location()), environment, depth);
        List<Token> expanded = new ArrayList<>(tokens.size());
        for (Token token = expander.next(); !token.isEnd(); token = expander.next()) {
            expanded.add(token);
            environment.checkLength(place, expanded);
        }
        return expanded;
    }

    @Override
    public Token next() {
        boolean space = false;
        while (true) {
            Token token = nextUnexpanded();
            token = token.withSpace(space || token.followsSpace());
            Macro macro = macroOf(token);
            if (macro == null || !expand(macro, token)) {
                return token;
            }
            space = token.followsSpace();
        }
    }

    Token nextUnexpanded() {
        Token token = putBack != null ? putBack : read();
        putBack = null;
        Macro macro = macroOf(token);
        return macro != null && macro.isActive() ? token.hidden() : token;
    }

    private Token read() {
        while (!results.isEmpty()) {
            Result result = results.getLast();
            if (result.tokens().hasNext()) {
                return result.tokens().next();
            }
            results.removeLast().macro().setActive(false);
        }
        return source.next();
    }

    private @Nullable Macro macroOf(Token token) {
        return token.isIdentifier() && !token.isHidden() ? environment.macros().find(token.text()) : null;
    }

    /** Gives false if the name turns out not to be a call. */
    private boolean expand(Macro macro, Token name) {
        boolean isDynamic = macro.form() == Macro.Form.DYNAMIC;
        List<List<Token>> arguments = List.of();
        if (isDynamic ? DynamicMacros.takesOperand(name.text()) : macro.form() != Macro.Form.OBJECT) {
            Token next = nextUnexpanded();
            if (!next.is("(")) {
                putBack = next;
                return false;
            }
            arguments = readArguments(macro, name);
            if (!isDynamic && !fitArguments(macro, name, arguments)) {
                return true;
            }
        }
        List<Token> tokens = isDynamic
                ? expandDynamic(name, arguments)
                : new Substitution(macro, name, arguments, environment, depth).result();
        environment.charge(name, 1 + tokens.size());
        macro.setActive(true);
        results.addLast(new Result(macro, tokens.iterator()));
        return true;
    }

    private List<Token> expandDynamic(Token name, List<List<Token>> arguments) {
        List<Token> operand = arguments.isEmpty() ? List.of() : arguments.getFirst();
        if (DynamicMacros.expandsOperand(name.text(), operand)) {
            operand = expandAll(operand, name, environment, depth + 1);
        }
        return environment.dynamicMacros().expand(name, operand);
    }

    private List<List<Token>> readArguments(Macro macro, Token name) {
        List<List<Token>> arguments = new ArrayList<>();
        List<Token> argument = new ArrayList<>();
        arguments.add(argument);
        int open = 0;
        for (Token token = nextUnexpanded(); open > 0 || !token.is(")"); token = nextUnexpanded()) {
            if (token.isEnd()) {
                throw environment.fatal(name, "unterminated call of macro '" + macro.name() + "'");
            }
            boolean takesRest = macro.form() == Macro.Form.VARIADIC && arguments.size() == macro.parameterCount();
            if (open == 0 && token.is(",") && !takesRest) {
                argument = new ArrayList<>();
                arguments.add(argument);
            } else {
                open += token.is("(") ? 1 : token.is(")") ? -1 : 0;
                argument.add(token);
            }
            environment.checkDepth(token, open);
            environment.checkLength(name, argument);
            environment.charge(name, 1);
        }
        return arguments;
    }

    private boolean fitArguments(Macro macro, Token name, List<List<Token>> arguments) {
        int wanted = macro.parameterCount();
        if (wanted == 0 && arguments.size() == 1 && arguments.getFirst().isEmpty()) {
            arguments.clear();
        } else if (macro.form() == Macro.Form.VARIADIC && arguments.size() == wanted - 1) {
            arguments.add(List.of());
        }
        if (arguments.size() == wanted) {
            return true;
        }
        String amount = arguments.size() < wanted ? "few" : "many";
        environment.error(name, "too " + amount + " arguments in call of macro '" + macro.name() + "'");
        if (macro.location().isKnown()) {
            environment.diagnostics().note(macro.location(), "the macro is defined here");
        }
        return false;
    }
}
