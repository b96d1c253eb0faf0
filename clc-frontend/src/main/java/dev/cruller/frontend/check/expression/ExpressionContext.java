package dev.cruller.frontend.check.expression;

import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.Initializer;
import dev.cruller.frontend.ast.TypeName;
import dev.cruller.frontend.builtin.BuiltIns;
import dev.cruller.frontend.check.scope.Scopes;
import dev.cruller.frontend.options.Dialect;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.FunctionSymbol;
import dev.cruller.frontend.typed.Initialization;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.types.BlockType;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.NumericType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import dev.cruller.ir.build.Diagnostics;
import org.jspecify.annotations.Nullable;

/** What the checkers of expressions share, each other included, and what they ask of the declarations around them. */
public abstract class ExpressionContext {
    private final Dialect dialect;
    private final Diagnostics diagnostics;
    private final BuiltIns builtIns;
    private final boolean isLibrary;
    private final Scopes scopes;
    private final Conversions conversions = new Conversions(this);
    private final Operators operators = new Operators(this);
    private final CallChecker calls = new CallChecker(this);
    private final BlockCaptures captures = new BlockCaptures(this);
    private final CallGraph callGraph = new CallGraph(this);
    private final ExpressionChecker expressions = new ExpressionChecker(this);

    protected ExpressionContext(Dialect dialect, Diagnostics diagnostics, BuiltIns builtIns, boolean isLibrary) {
        this.dialect = dialect;
        this.diagnostics = diagnostics;
        this.builtIns = builtIns;
        this.isLibrary = isLibrary;
        this.scopes = new Scopes(dialect);
    }

    /** Reports an error, and gives the exception that abandons the construct. */
    public CheckFailure failure(Location location, String message) {
        error(location, message);
        return new CheckFailure();
    }

    /** Reports an error after which checking can go on in place. */
    public void error(Location location, String message) {
        diagnostics.error(location, message);
    }

    /** Reports a declaration that clashes with an earlier one. */
    public CheckFailure conflict(Location location, String message, Location previous) {
        CheckFailure failure = failure(location, message);
        note(previous, "the previous one is here");
        return failure;
    }

    public void warning(Location location, String message) {
        diagnostics.warning(location, message);
    }

    public void note(Location location, String message) {
        diagnostics.note(location, message);
    }

    public Dialect dialect() {
        return dialect;
    }

    public boolean isLibrary() {
        return isLibrary;
    }

    /** Where a pointer points if its type does not say. */
    public Space defaultPointerSpace() {
        return dialect.has("__opencl_c_generic_address_space") ? Space.GENERIC : Space.PRIVATE;
    }

    BuiltIns builtIns() {
        return builtIns;
    }

    public Scopes scopes() {
        return scopes;
    }

    public Conversions conversions() {
        return conversions;
    }

    Operators operators() {
        return operators;
    }

    public CallChecker calls() {
        return calls;
    }

    public BlockCaptures captures() {
        return captures;
    }

    public CallGraph callGraph() {
        return callGraph;
    }

    public ExpressionChecker expressions() {
        return expressions;
    }

    /** Refuses a type that no value can have. */
    public void requireObjectType(CType type, Location location) {
        if (type instanceof BlockType) {
            throw failure(
                    location,
                    "a block cannot stand here: it can only be called, be enqueued, or initialize a block variable");
        }
        if (!type.isComplete()) {
            throw failure(location, "'" + type + "' is an incomplete type");
        }
        if (type instanceof NumericType numeric && numeric.component() == ScalarType.HALF) {
            requireFeature("cl_khr_fp16", "a value of type 'half'", location);
        }
    }

    /** The literal that a value of a block type stands for. */
    public Expr.BlockValue requireKnownBlock(Expr value, Location location) {
        if (value instanceof Expr.BlockValue block) {
            return block;
        }
        throw failure(location, "a block must be a literal, or the name of a block variable");
    }

    public void requireFeature(String feature, String subject, Location location) {
        if (!dialect.has(feature)) {
            throw failure(location, subject + " needs " + feature + ", which this device or language version lacks");
        }
    }

    /** The type that a cast, {@code sizeof} or the like names. */
    protected abstract Qualified resolve(TypeName name);

    /** Checks the initialiser of a compound literal. */
    protected abstract Initialization initialize(ObjectSymbol symbol, Initializer initializer);

    /** The function whose body is open; null at file scope. */
    protected abstract @Nullable FunctionSymbol function();

    protected abstract Expr statementExpression(Expression.StatementExpression source);

    protected abstract Expr blockLiteral(Expression.BlockLiteral source);
}
