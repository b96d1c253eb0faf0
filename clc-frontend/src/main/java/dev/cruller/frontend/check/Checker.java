package dev.cruller.frontend.check;

import dev.cruller.frontend.ast.Declaration;
import dev.cruller.frontend.ast.TranslationUnit;
import dev.cruller.frontend.builtin.BuiltIns;
import dev.cruller.frontend.options.Dialect;
import dev.cruller.frontend.source.Diagnostics;
import dev.cruller.frontend.typed.TypedUnit;

/** The way into the checker. It recurses as deep as the syntax tree is, so call it on a large stack. */
public final class Checker {
    private Checker() {}

    /** The result means nothing if an error was reported. */
    public static TypedUnit check(TranslationUnit unit, Dialect dialect, Diagnostics diagnostics) {
        return check(unit, new Context(dialect, diagnostics, BuiltIns.forUsers(), false));
    }

    /** Checks source of the built-in library, which may use any address space anywhere. */
    public static TypedUnit checkBuiltIn(TranslationUnit unit, BuiltIns scope, Diagnostics diagnostics) {
        return check(unit, new Context(Dialect.BUILT_IN, diagnostics, scope, true));
    }

    private static TypedUnit check(TranslationUnit unit, Context context) {
        for (Declaration declaration = unit.next(); declaration != null; declaration = unit.next()) {
            context.declarations().check(declaration);
        }
        if (unit.isWellFormed()) {
            context.callGraph().check();
        }
        return new TypedUnit(
                context.functions().definitions(), context.variables().definitions());
    }

    /** Whether a name is a type without being declared. */
    public static boolean isTypeName(String name, Dialect dialect) {
        return Scopes.predeclaredType(name, dialect) != null;
    }

    /** Whether a {@code __builtin_} function can be called, for {@code __has_builtin}. */
    public static boolean hasBuiltin(String name) {
        return ClangBuiltIns.knows(name);
    }

    /** Whether an attribute is understood, for {@code __has_attribute}. */
    public static boolean hasAttribute(String name) {
        return Attributes.isKnown(name);
    }
}
