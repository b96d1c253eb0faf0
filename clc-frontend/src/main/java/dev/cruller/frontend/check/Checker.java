package dev.cruller.frontend.check;

import dev.cruller.frontend.ast.TranslationUnit;
import dev.cruller.frontend.builtin.BuiltIns;
import dev.cruller.frontend.check.declaration.Attributes;
import dev.cruller.frontend.check.declaration.UnitContext;
import dev.cruller.frontend.check.expression.ClangBuiltIns;
import dev.cruller.frontend.check.scope.Scopes;
import dev.cruller.frontend.options.Dialect;
import dev.cruller.frontend.typed.TypedUnit;
import dev.cruller.ir.build.Diagnostics;

/** The way into the checker. It recurses as deep as the syntax tree is, so call it on a large stack. */
public final class Checker {
    private Checker() {}

    /** The result means nothing if an error was reported. */
    public static TypedUnit check(TranslationUnit unit, Dialect dialect, Diagnostics diagnostics) {
        return new UnitContext(dialect, diagnostics, BuiltIns.forUsers(), false).check(unit);
    }

    /** Checks source of the built-in library, which may use any address space anywhere. */
    public static TypedUnit checkBuiltIn(TranslationUnit unit, BuiltIns scope, Diagnostics diagnostics) {
        return new UnitContext(Dialect.BUILT_IN, diagnostics, scope, true).check(unit);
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
