package dev.cruller.frontend.check.declaration;

import dev.cruller.frontend.ast.Declaration;
import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.Initializer;
import dev.cruller.frontend.ast.TranslationUnit;
import dev.cruller.frontend.ast.TypeName;
import dev.cruller.frontend.builtin.BuiltIns;
import dev.cruller.frontend.check.expression.ExpressionContext;
import dev.cruller.frontend.options.Dialect;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.FunctionSymbol;
import dev.cruller.frontend.typed.Initialization;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.typed.TypedUnit;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.ir.build.Diagnostics;
import org.jspecify.annotations.Nullable;

/** What the parts of the checker share while they check one unit, each other included. */
public final class UnitContext extends ExpressionContext {
    private final TypeResolver types = new TypeResolver(this);
    private final Attributes attributes = new Attributes(this);
    private final DeclarationChecker declarations = new DeclarationChecker(this);
    private final FunctionDeclarations functions = new FunctionDeclarations(this);
    private final VariableDeclarations variables = new VariableDeclarations(this);
    private final BlockChecker blocks = new BlockChecker(this);
    private @Nullable StatementChecker body;

    public UnitContext(Dialect dialect, Diagnostics diagnostics, BuiltIns builtIns, boolean isLibrary) {
        super(dialect, diagnostics, builtIns, isLibrary);
    }

    public TypedUnit check(TranslationUnit unit) {
        for (Declaration declaration = unit.next(); declaration != null; declaration = unit.next()) {
            declarations.check(declaration);
        }
        if (unit.isWellFormed()) {
            callGraph().check();
        }
        return new TypedUnit(functions.definitions(), variables.definitions());
    }

    @Override
    protected Qualified resolve(TypeName name) {
        return types.resolve(name);
    }

    @Override
    protected Initialization initialize(ObjectSymbol symbol, Initializer initializer) {
        return new Initializers(this).initialize(symbol, initializer);
    }

    @Override
    protected @Nullable FunctionSymbol function() {
        return body == null ? null : body.function();
    }

    @Override
    protected Expr statementExpression(Expression.StatementExpression source) {
        if (body == null) {
            throw failure(source.location(), "a statement expression cannot be outside a function");
        }
        return body.expression(source.body());
    }

    @Override
    protected Expr blockLiteral(Expression.BlockLiteral source) {
        StatementChecker outer = body;
        Expr block = blocks.literal(source);
        body = outer;
        return block;
    }

    BlockChecker blocks() {
        return blocks;
    }

    TypeResolver types() {
        return types;
    }

    Attributes attributes() {
        return attributes;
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

    /** Takes the checker of the function body that is open; null at file scope. */
    void setBody(@Nullable StatementChecker body) {
        this.body = body;
    }
}
