package dev.cruller.frontend.preprocess;

import dev.cruller.frontend.ast.Attribute;
import dev.cruller.frontend.ast.BracketedName;
import dev.cruller.ir.build.Diagnostics;
import dev.cruller.ir.build.SourceFile;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The macros whose value is computed at each use, and the operators that look like macros. */
final class DynamicMacros {
    private final IncludeStack includes;
    private final Pragmas pragmas;
    private final KnownNames known;
    private final Diagnostics diagnostics;
    private @Nullable LocalDateTime buildTime;
    private int counter;

    DynamicMacros(IncludeStack includes, Pragmas pragmas, KnownNames known, Diagnostics diagnostics) {
        this.includes = includes;
        this.pragmas = pragmas;
        this.known = known;
        this.diagnostics = diagnostics;
    }

    static boolean isDynamic(String name) {
        return switch (name) {
            case "__FILE__", "__FILE_NAME__", "__LINE__", "__COUNTER__", "__INCLUDE_LEVEL__", "__DATE__", "__TIME__" ->
                true;
            default -> takesOperand(name);
        };
    }

    static boolean takesOperand(String name) {
        return switch (name) {
            case "_Pragma",
                    "__has_include",
                    "__has_builtin",
                    "__has_attribute",
                    "__has_c_attribute",
                    "__has_feature",
                    "__has_extension" -> true;
            default -> false;
        };
    }

    static boolean expandsOperand(String name, List<Token> operand) {
        return (name.equals("_Pragma") || name.equals("__has_include"))
                && !operand.isEmpty()
                && operand.getFirst().isIdentifier();
    }

    List<Token> expand(Token name, List<Token> operand) {
        return switch (name.text()) {
            case "__FILE__" -> string(name, SourceFile.encode(name.location().file()));
            case "__FILE_NAME__" ->
                string(name, SourceFile.encode(name.location().file().replaceFirst(".*/", "")));
            case "__LINE__" -> number(name, name.location().line());
            case "__COUNTER__" -> number(name, counter++);
            case "__INCLUDE_LEVEL__" -> number(name, includes.depth() - 1);
            case "__DATE__" ->
                string(name, String.format(Locale.US, "%1$tb %2$2d %1$tY", now(), now().getDayOfMonth()));
            case "__TIME__" -> string(name, String.format(Locale.US, "%tT", now()));
            case "_Pragma" -> pragma(name, operand);
            case "__has_include" -> number(name, includes.exists(Token.spell(operand), name.location()) ? 1 : 0);
            case "__has_c_attribute" -> {
                List<String> parts = List.of(Token.spell(operand).split(" ?: ?: ?", 2));
                yield number(
                        name, new BracketedName(parts.size() > 1 ? parts.getFirst() : "", parts.getLast()).version());
            }
            default -> number(name, has(name, operand) ? 1 : 0);
        };
    }

    private LocalDateTime now() {
        if (buildTime == null) {
            diagnostics.noteUnrepeatable();
            buildTime = LocalDateTime.now(ZoneId.systemDefault());
        }
        return buildTime;
    }

    private List<Token> pragma(Token name, List<Token> operand) {
        if (operand.size() != 1 || operand.getFirst().kind() != Token.Kind.STRING) {
            diagnostics.error(name.locate(diagnostics.sources()), "'_Pragma' takes one string literal");
            return List.of();
        }
        String text = Literals.string(operand.getFirst(), diagnostics);
        Token effect = pragmas.run(name, Lexer.tokenize(text, name.location(), diagnostics));
        return effect == null ? List.of() : List.of(effect);
    }

    private boolean has(Token query, List<Token> operand) {
        if (operand.size() != 1 || !operand.getFirst().isIdentifier()) {
            diagnostics.error(query.locate(diagnostics.sources()), "'" + query.text() + "' takes one name");
            return false;
        }
        String name = operand.getFirst().text();
        if (query.is("__has_builtin")) {
            return known.isBuiltIn(name);
        }
        return query.is("__has_attribute")
                ? known.isAttribute(Attribute.bareName(name))
                : isFeature(Attribute.bareName(name));
    }

    private static boolean isFeature(String name) {
        return switch (name) {
            case "attribute_ext_vector_type",
                    "attribute_overloadable",
                    "c_alignas",
                    "c_alignof",
                    "c_generic_selections",
                    "c_static_assert" -> true;
            default -> false;
        };
    }

    private static List<Token> number(Token place, int value) {
        return List.of(place.replacedBy(Token.Kind.NUMBER, Integer.toString(value)));
    }

    private static List<Token> string(Token place, String bytes) {
        return List.of(place.replacedBy(Token.Kind.STRING, '"' + Literals.escape(bytes) + '"'));
    }
}
