package dev.cruller.frontend.preprocess;

import dev.cruller.ir.Location;
import dev.cruller.ir.build.Diagnostics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A macro's definition, and whether it is being expanded. */
final class Macro {
    private final Token name;
    private final Form form;
    private final Map<String, Integer> parameters;
    private final List<Token> body;
    private boolean isActive;

    enum Form {
        OBJECT,
        FUNCTION,
        /** The last parameter takes all remaining arguments. */
        VARIADIC,
        /** Computed by {@link DynamicMacros}. */
        DYNAMIC
    }

    private Macro(Token name, Form form, Map<String, Integer> parameters, List<Token> body) {
        this.name = name;
        this.form = form;
        this.parameters = parameters;
        this.body = body;
    }

    static Macro dynamic(String name) {
        Token token = new Token(Token.Kind.IDENTIFIER, name, Location.NONE, null, false, false);
        return new Macro(token, Form.DYNAMIC, Map.of(), List.of());
    }

    /** Reads what follows {@code #define}, which starts with a name. Reports a malformed one and gives null. */
    static @Nullable Macro parse(List<Token> line, Diagnostics diagnostics) {
        Token name = line.getFirst();
        Map<String, Integer> parameters = new HashMap<>();
        Form form = Form.OBJECT;
        int at = 1;
        if (line.size() > 1 && line.get(1).is("(") && !line.get(1).followsSpace()) {
            at = readParameters(line, parameters, diagnostics);
            if (at < 0) {
                return null;
            }
            form = line.get(at - 2).is("...") ? Form.VARIADIC : Form.FUNCTION;
        }
        Macro macro = new Macro(name, form, parameters, List.copyOf(line.subList(at, line.size())));
        return macro.checkBody(diagnostics) ? macro : null;
    }

    /** Gives the index after the closing parenthesis, or -1 after an error. */
    private static int readParameters(List<Token> line, Map<String, Integer> parameters, Diagnostics diagnostics) {
        int at = 2;
        if (at < line.size() && line.get(at).is(")")) {
            return at + 1;
        }
        while (at + 1 < line.size()
                && (line.get(at).isIdentifier() || line.get(at).is("..."))) {
            Token parameter = line.get(at++);
            if (parameters.put(parameter.is("...") ? "__VA_ARGS__" : parameter.text(), parameters.size()) != null) {
                diagnostics.error(parameter.location(), "duplicate macro parameter '" + parameter.text() + "'");
                return -1;
            }
            if (parameter.isIdentifier() && line.get(at).is("...") && at + 1 < line.size()) {
                at++;
            }
            if (line.get(at).is(")")) {
                return at + 1;
            }
            if (!line.get(at).is(",") || line.get(at - 1).is("...")) {
                break;
            }
            at++;
        }
        diagnostics.error(line.get(Math.min(at, line.size() - 1)).location(), "malformed macro parameter list");
        return -1;
    }

    private boolean checkBody(Diagnostics diagnostics) {
        int optionEnd = -1;
        for (int i = 0; i < body.size(); i++) {
            Token token = body.get(i);
            boolean isLast = i + 1 == body.size();
            String problem = null;
            if (token.is("##") && (i == 0 || isLast)) {
                problem = "'##' cannot stand at either end of a macro";
            } else if (isStringizer(i) && (isLast || (parameterAt(i + 1) < 0 && !isOption(i + 1)))) {
                problem = "'#' is not followed by a macro parameter";
            } else if (isOption(i)) {
                optionEnd = i < optionEnd ? -1 : endOfOption(i);
                problem = optionEnd < 0 ? "'__VA_OPT__' needs one pair of parentheses and cannot nest" : null;
            }
            if (problem != null) {
                diagnostics.error(token.location(), problem);
                return false;
            }
        }
        return true;
    }

    String name() {
        return name.text();
    }

    Location location() {
        return name.location();
    }

    Form form() {
        return form;
    }

    int parameterCount() {
        return parameters.size();
    }

    List<Token> body() {
        return body;
    }

    /** The number of the parameter that a token of the body names, or -1. */
    int parameterAt(int index) {
        return parameters.getOrDefault(body.get(index).text(), -1);
    }

    boolean isStringizer(int index) {
        return form != Form.OBJECT && body.get(index).is("#");
    }

    boolean isOption(int index) {
        return form == Form.VARIADIC && body.get(index).is("__VA_OPT__");
    }

    /** The index of the parenthesis that closes a {@code __VA_OPT__}, or -1. */
    int endOfOption(int index) {
        int depth = 0;
        for (int i = index + 1; i < body.size(); i++) {
            depth += body.get(i).is("(") ? 1 : body.get(i).is(")") ? -1 : 0;
            if (depth <= 0) {
                return i > index + 1 ? i : -1;
            }
        }
        return -1;
    }

    boolean hasSameDefinition(Macro other) {
        return form == other.form
                && parameters.equals(other.parameters)
                && Token.spell(body).equals(Token.spell(other.body));
    }

    boolean isActive() {
        return isActive;
    }

    void setActive(boolean active) {
        isActive = active;
    }
}
