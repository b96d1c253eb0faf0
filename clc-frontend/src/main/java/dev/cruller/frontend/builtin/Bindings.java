package dev.cruller.frontend.builtin;

import dev.cruller.frontend.types.ScalarType;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The values of a pattern's variables, and their substitution into its text. */
final class Bindings {
    static final Bindings NONE = new Bindings("", "", null);

    /** The vector width, which {@code $each} counts up to. */
    static final String WIDTH = "N";

    private static final String EACH = "$each(";

    private final String variable;
    private final String value;
    private final @Nullable Bindings outer;

    private Bindings(String variable, String value, @Nullable Bindings outer) {
        this.variable = variable;
        this.value = value;
        this.outer = outer;
    }

    Bindings with(String variable, String value) {
        return new Bindings(variable, value, this);
    }

    boolean binds(String name) {
        return variable.equals(name) || (outer != null && outer.binds(name));
    }

    String valueOf(String name) {
        if (variable.equals(name)) {
            return value;
        }
        if (outer == null) {
            throw new IllegalStateException("the built-in library uses an unbound variable: $" + name);
        }
        return outer.valueOf(name);
    }

    /** The index just past the variable whose dollar sign is at {@code start}. */
    static int variableEnd(String text, int start) {
        return text.charAt(start + 1) == '{' ? text.indexOf('}', start) + 1 : skip(text, start + 1, 'A', 'Z');
    }

    static String variableName(String text, int start, int end) {
        return text.charAt(start + 1) == '{' ? text.substring(start + 2, end - 1) : text.substring(start + 1, end);
    }

    private static int skip(String text, int start, char lowest, char highest) {
        int end = start;
        while (end < text.length() && text.charAt(end) >= lowest && text.charAt(end) <= highest) {
            end++;
        }
        return end;
    }

    String substitute(String text) {
        StringBuilder out = new StringBuilder();
        int position = 0;
        for (int start = text.indexOf('$'); start >= 0; start = text.indexOf('$', position)) {
            out.append(text, position, start);
            position = text.startsWith(EACH, start)
                    ? repeat(text, start + EACH.length(), out)
                    : appendVariable(text, start, out);
        }
        return out.append(text, position, text.length()).toString();
    }

    private int appendVariable(String text, int start, StringBuilder out) {
        int end = variableEnd(text, start);
        String replacement = valueOf(variableName(text, start, end));
        while (text.startsWith(".", end)) {
            int next = skip(text, end + 1, 'a', 'z');
            String property = property(replacement, text.substring(end + 1, next));
            if (property == null) {
                break;
            }
            replacement = property;
            end = next;
        }
        out.append(replacement);
        return end;
    }

    private int repeat(String text, int start, StringBuilder out) {
        int end = start;
        for (int depth = 0; depth > 0 || text.charAt(end) != ')'; end++) {
            depth += text.charAt(end) == '(' ? 1 : text.charAt(end) == ')' ? -1 : 0;
        }
        int space = text.indexOf(' ', start);
        String width = valueOf(WIDTH);
        int count = width.isEmpty() ? 1 : Integer.parseInt(width);
        for (int i = 0; i < count; i++) {
            if (i > 0) {
                out.append(substitute(text.substring(start, space)));
            }
            out.append(with("I", Integer.toString(i)).substitute(text.substring(space, end)));
        }
        return end + 1;
    }

    private static @Nullable String property(String value, String name) {
        return switch (name) {
            case "hex" -> Integer.toHexString(Integer.parseInt(value));
            case "signed" -> scalar(value).signed().toString();
            case "unsigned" -> scalar(value).unsigned().toString();
            case "bits" -> Integer.toString(scalar(value).bits());
            case "sign" -> scalar(value).isSigned() ? "S" : "U";
            case "min" -> scalar(value).isSigned() ? limitMacro(value, "_MIN") : "0";
            case "max" -> limitMacro(value, "_MAX");
            case "wide" -> wide(scalar(value)).toString();
            default -> null;
        };
    }

    private static String limitMacro(String type, String suffix) {
        return type.replace("short", "shrt").toUpperCase(Locale.ROOT) + suffix;
    }

    private static ScalarType scalar(String name) {
        return (ScalarType) OverloadSignature.named(name);
    }

    private static ScalarType wide(ScalarType type) {
        return switch (type) {
            case CHAR -> ScalarType.SHORT;
            case UCHAR -> ScalarType.USHORT;
            case SHORT -> ScalarType.INT;
            case USHORT -> ScalarType.UINT;
            case INT -> ScalarType.LONG;
            case UINT -> ScalarType.ULONG;
            case HALF -> ScalarType.FLOAT;
            case FLOAT -> ScalarType.DOUBLE;
            default -> throw new IllegalStateException("no type is twice as wide as " + type);
        };
    }
}
