package dev.cruller.frontend.check;

import dev.cruller.frontend.builtin.BuiltIns;
import dev.cruller.frontend.ir.Location;
import dev.cruller.frontend.ir.Space;
import dev.cruller.frontend.options.Dialect;
import dev.cruller.frontend.source.Diagnostics;
import org.jspecify.annotations.Nullable;

/** What the parts of the checker share while they check one unit, each other included. */
final class Context {
    private final Dialect dialect;
    private final Diagnostics diagnostics;
    private final BuiltIns builtIns;
    private final boolean isLibrary;
    private final Scopes scopes;
    private final TypeResolver types = new TypeResolver(this);
    private final Attributes attributes = new Attributes(this);
    private final Conversions conversions = new Conversions(this);
    private final Operators operators = new Operators(this);
    private final Calls calls = new Calls(this);
    private final CallGraph callGraph = new CallGraph(this);
    private final ExpressionChecker expressions = new ExpressionChecker(this);
    private final DeclarationChecker declarations = new DeclarationChecker(this);
    private final FunctionDeclarations functions = new FunctionDeclarations(this);
    private final VariableDeclarations variables = new VariableDeclarations(this);
    private @Nullable StatementChecker body;

    Context(Dialect dialect, Diagnostics diagnostics, BuiltIns builtIns, boolean isLibrary) {
        this.dialect = dialect;
        this.diagnostics = diagnostics;
        this.builtIns = builtIns;
        this.isLibrary = isLibrary;
        this.scopes = new Scopes(dialect);
    }

    /** Reports an error, and gives the exception that abandons the construct. */
    CheckFailure failure(Location location, String message) {
        error(location, message);
        return new CheckFailure();
    }

    /** Reports an error after which checking can go on in place. */
    void error(Location location, String message) {
        diagnostics.error(location, message);
    }

    /** Reports a declaration that clashes with an earlier one. */
    CheckFailure conflict(Location location, String message, Location previous) {
        CheckFailure failure = failure(location, message);
        note(previous, "the previous one is here");
        return failure;
    }

    void warning(Location location, String message) {
        diagnostics.warning(location, message);
    }

    void note(Location location, String message) {
        diagnostics.note(location, message);
    }

    Dialect dialect() {
        return dialect;
    }

    boolean isLibrary() {
        return isLibrary;
    }

    /** Where a pointer points if its type does not say. */
    Space defaultPointerSpace() {
        return dialect.has("__opencl_c_generic_address_space") ? Space.GENERIC : Space.PRIVATE;
    }

    BuiltIns builtIns() {
        return builtIns;
    }

    Scopes scopes() {
        return scopes;
    }

    TypeResolver types() {
        return types;
    }

    Attributes attributes() {
        return attributes;
    }

    Conversions conversions() {
        return conversions;
    }

    Operators operators() {
        return operators;
    }

    Calls calls() {
        return calls;
    }

    CallGraph callGraph() {
        return callGraph;
    }

    ExpressionChecker expressions() {
        return expressions;
    }

    DeclarationChecker declarations() {
        return declarations;
    }

    FunctionDeclarations functions() {
        return functions;
    }

    VariableDeclarations variables() {
        return variables;
    }

    /** The checker of the function body that is open; null at file scope. */
    @Nullable
    StatementChecker body() {
        return body;
    }

    void setBody(@Nullable StatementChecker body) {
        this.body = body;
    }
}
