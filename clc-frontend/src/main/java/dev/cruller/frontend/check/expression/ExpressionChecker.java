package dev.cruller.frontend.check.expression;

import dev.cruller.frontend.ast.BinaryOperator;
import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.TypeName;
import dev.cruller.frontend.check.constant.ConstantEvaluator;
import dev.cruller.frontend.check.constant.Folding;
import dev.cruller.frontend.check.scope.NameBinding;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.FunctionSymbol;
import dev.cruller.frontend.typed.Place;
import dev.cruller.frontend.typed.Stmt;
import dev.cruller.frontend.typed.Term;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.VectorType;
import dev.cruller.frontend.types.VoidType;
import dev.cruller.ir.Location;
import java.util.ArrayList;
import java.util.List;

/** Checks expressions, by handing each kind to the class that knows it. */
public final class ExpressionChecker {
    private final ExpressionContext context;
    private final LiteralChecker literals;
    private final Accesses accesses;
    private final Assignments assignments;
    private final ConditionalOperator conditionals;
    private final TypeQueries queries;
    private boolean isEvaluated = true;

    ExpressionChecker(ExpressionContext context) {
        this.context = context;
        this.literals = new LiteralChecker(context);
        this.accesses = new Accesses(context);
        this.assignments = new Assignments(context);
        this.conditionals = new ConditionalOperator(context);
        this.queries = new TypeQueries(context);
    }

    public LiteralChecker literals() {
        return literals;
    }

    public Accesses accesses() {
        return accesses;
    }

    public TypeQueries queries() {
        return queries;
    }

    /** False inside {@code sizeof} and the like, and in an operand that a constant condition rules out. */
    boolean isEvaluated() {
        return isEvaluated;
    }

    public Expr value(Expression source) {
        return context.conversions().value(term(source));
    }

    /** The value of an operand that may be known never to run. */
    public Expr value(Expression source, boolean mayRun) {
        return context.conversions().value(mayRun ? term(source) : unevaluated(source));
    }

    Term unevaluated(Expression source) {
        boolean outer = isEvaluated;
        isEvaluated = false;
        try {
            return term(source);
        } finally {
            isEvaluated = outer;
        }
    }

    /** The value of an integer constant expression, which {@code role} names in the error if it is none. */
    public Expr.IntLiteral integerConstant(Expression source, String role) {
        Expr value = value(source);
        if (value.type().isInteger() && ConstantEvaluator.scalar(value) instanceof Expr.IntLiteral known) {
            return known;
        }
        throw context.failure(source.location(), role + " must be an integer constant");
    }

    public static Expression withoutParentheses(Expression source) {
        Expression inner = source;
        while (inner instanceof Expression.Parenthesized group) {
            inner = group.inner();
        }
        return inner;
    }

    public Term term(Expression source) {
        return switch (source) {
            case Expression.Name name -> name(name.name(), name.location());
            case Expression.IntegerLiteral literal -> LiteralChecker.integer(literal);
            case Expression.FloatLiteral literal -> literals.floating(literal);
            case Expression.Binary binary -> binary(binary);
            case Expression.Parenthesized group -> term(group.inner());
            case Expression.Index index -> accesses.index(index);
            case Expression.Member member -> accesses.member(member);
            case Expression.Assignment assignment -> assignments.assign(assignment);
            case Expression.Call call -> context.calls().check(call);
            case Expression.Unary unary -> unary(unary);
            case Expression.Cast cast -> cast(cast);
            case Expression.Conditional conditional -> conditionals.check(conditional);
            case Expression.Comma comma -> comma(comma.operands());
            case Expression.CharacterLiteral literal -> Folding.integer(literal.value(), ScalarType.INT);
            case Expression.BoolLiteral literal -> Folding.integer(literal.value() ? 1 : 0, ScalarType.BOOL);
            case Expression.StringLiteral literal -> literals.string(literal.bytes(), literal.location());
            case Expression.VectorLiteral literal -> literals.vector(literal, (VectorType) valueType(literal.type()));
            case Expression.CompoundLiteral literal -> literals.compound(literal);
            case Expression.TypeQuery query -> queries.query(query);
            case Expression.OffsetOf offset -> queries.offsetOf(offset);
            case Expression.TypesCompatible types -> queries.areCompatible(types);
            case Expression.GenericSelection selection -> term(queries.select(selection));
            case Expression.AsType cast ->
                context.conversions().reinterpret(value(cast.operand()), valueType(cast.type()), cast.location());
            case Expression.BitCast cast ->
                context.conversions().bitCast(term(cast.operand()), valueType(cast.type()), cast.location());
            case Expression.ConvertVector convert -> convertVector(convert);
            case Expression.StatementExpression block -> context.statementExpression(block);
            case Expression.BlockLiteral literal -> context.blockLiteral(literal);
        };
    }

    private Term name(String name, Location location) {
        NameBinding binding = context.scopes().find(name);
        if (binding instanceof NameBinding.Storage storage) {
            return new Place.Named(context.captures().resolve(name, storage.symbol()), location);
        }
        if (binding instanceof NameBinding.BlockName variable) {
            if (!variable.isStatic() && context.captures().isOutside(name)) {
                throw context.failure(location, "a block cannot capture the block variable '" + name + "'");
            }
            return variable.block();
        }
        if (binding instanceof NameBinding.Enumerator enumerator) {
            return enumerator.value();
        }
        if (binding instanceof NameBinding.Broken) {
            throw new CheckFailure();
        }
        if (binding instanceof NameBinding.Typedef) {
            throw context.failure(location, "expected a value, but '" + name + "' is a type");
        }
        if (name.equals("__func__") || name.equals("__FUNCTION__") || name.equals("__PRETTY_FUNCTION__")) {
            FunctionSymbol function = context.function();
            return literals.string(function == null ? "" : function.name(), location);
        }
        if (binding != null || !context.builtIns().overloads(name).isEmpty()) {
            throw context.failure(
                    location, "the function '" + name + "' can only be called: OpenCL C has no function pointers");
        }
        throw context.failure(location, "use of undeclared identifier '" + name + "'");
    }

    private Expr binary(Expression.Binary source) {
        BinaryOperator operator = source.operator();
        Expr left = value(source.left());
        boolean isDecided = left instanceof Expr.Literal known
                && operator == (known.isZero() ? BinaryOperator.LOGICAL_AND : BinaryOperator.LOGICAL_OR);
        Expr right = value(source.right(), !isDecided);
        return context.operators().binary(operator, left, right, source.mayContract(), source.location());
    }

    private Term unary(Expression.Unary source) {
        Location location = source.location();
        return switch (source.operator()) {
            case PLUS, NEGATE, COMPLEMENT, NOT ->
                context.operators().unary(source.operator(), value(source.operand()), location);
            case DEREFERENCE -> accesses.dereference(value(source.operand()), location);
            case ADDRESS_OF -> accesses.addressOf(term(source.operand()), location);
            case PRE_INCREMENT, PRE_DECREMENT, POST_INCREMENT, POST_DECREMENT -> assignments.step(source);
        };
    }

    private CType valueType(TypeName name) {
        CType type = context.resolve(name).type();
        if (type != VoidType.VOID) {
            context.requireObjectType(type, name.location());
        }
        return type;
    }

    private Term cast(Expression.Cast source) {
        CType type = valueType(source.type());
        Expression literal = type instanceof VectorType ? source.asVectorLiteral() : null;
        return literal != null
                ? term(literal)
                : context.conversions().cast(value(source.operand()), type, source.location());
    }

    private Expr convertVector(Expression.ConvertVector source) {
        Expr operand = value(source.operand());
        CType type = valueType(source.type());
        if (operand.type() instanceof VectorType from && type instanceof VectorType to && from.width() == to.width()) {
            return Folding.convert(operand, type);
        }
        throw context.failure(source.location(), "__builtin_convertvector needs two vectors of one width");
    }

    private Expr comma(List<Expression> operands) {
        List<Stmt> effects = new ArrayList<>();
        for (Expression operand : operands.subList(0, operands.size() - 1)) {
            effects.add(new Stmt.Evaluate(value(operand)));
        }
        Expr last = value(operands.getLast());
        return new Expr.Sequence(new Stmt.Group(effects), last, last.type());
    }
}
