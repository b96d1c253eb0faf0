package dev.cruller.frontend.check.expression;

import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.UnaryOperator;
import dev.cruller.frontend.builtin.BuiltIns;
import dev.cruller.frontend.check.constant.BitFunctions;
import dev.cruller.frontend.check.constant.ConstantEvaluator;
import dev.cruller.frontend.check.constant.Folding;
import dev.cruller.frontend.typed.ArithmeticOperator;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.Relation;
import dev.cruller.frontend.typed.Stmt;
import dev.cruller.frontend.typed.Term;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.VectorType;
import dev.cruller.frontend.types.VoidType;
import dev.cruller.ir.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A call of one of Clang's {@code __builtin_} functions. Most have their bodies in the library. */
public final class ClangBuiltIns {
    private static final String PREFIX = "__builtin_";

    /** These take types, so the parser knows them. */
    private static final Set<String> SYNTAX = words("astype bit_cast convertvector offsetof types_compatible_p");

    private static final Set<String> SPECIAL =
            words("expect expect_with_probability unpredictable assume_aligned assume"
                    + " prefetch trap unreachable constant_p choose_expr inf inff huge_val huge_valf nan nanf"
                    + " shufflevector printf debugtrap addressof align_up align_down is_aligned LINE");

    private final ExpressionContext context;
    private final String name;
    private final Expression.Call call;
    private final Location location;

    ClangBuiltIns(ExpressionContext context, String name, Expression.Call call) {
        this.context = context;
        this.name = name;
        this.call = call;
        this.location = call.location();
    }

    private static Set<String> words(String text) {
        return Set.of(text.split(" ", -1));
    }

    public static boolean knows(String name) {
        if (!BuiltIns.isFromClang(name)) {
            return ClangAtomic.named(name) != null;
        }
        String stem = stem(name);
        return SYNTAX.contains(stem)
                || SPECIAL.contains(stem)
                || !BuiltIns.forUsers().overloads(name).isEmpty();
    }

    private static String stem(String name) {
        return name.substring(PREFIX.length());
    }

    Term check() {
        String stem = stem(name);
        return switch (stem) {
            case "expect" -> convert(arguments(2).getFirst(), ScalarType.LONG);
            case "expect_with_probability" -> convert(arguments(3).getFirst(), ScalarType.LONG);
            case "unpredictable" -> convert(arguments(1).getFirst(), ScalarType.LONG);
            case "assume_aligned" ->
                untyped(arguments(Math.clamp(call.arguments().size(), 2, 3)).getFirst());
            case "prefetch" ->
                Folding.convert(
                        arguments(Math.clamp(call.arguments().size(), 1, 3)).getFirst(), VoidType.VOID);
            case "assume" -> {
                unevaluatedArgument();
                yield Expr.Nothing.INSTANCE;
            }
            case "constant_p" -> Folding.truth(ConstantEvaluator.scalar(unevaluatedArgument()) != null);
            case "trap", "debugtrap", "unreachable" -> {
                arguments(0);
                yield new Expr.Sequence(new Stmt.Trap(location), Expr.Nothing.INSTANCE, VoidType.VOID);
            }
            case "addressof" -> {
                context.calls().requireCount(name, 1, call.arguments().size(), location);
                yield context.expressions()
                        .term(new Expression.Unary(
                                UnaryOperator.ADDRESS_OF, call.arguments().getFirst(), location));
            }
            case "align_up", "align_down", "is_aligned" -> align(stem);
            case "LINE" -> {
                arguments(0);
                yield Folding.integer(location.line(), ScalarType.UINT);
            }
            case "choose_expr" -> choose();
            case "inf", "huge_val" -> constant(0, Double.POSITIVE_INFINITY, ScalarType.DOUBLE);
            case "inff", "huge_valf" -> constant(0, Double.POSITIVE_INFINITY, ScalarType.FLOAT);
            case "nan" -> constant(1, Double.NaN, ScalarType.DOUBLE);
            case "nanf" -> constant(1, Double.NaN, ScalarType.FLOAT);
            case "shufflevector" -> shuffle();
            case "printf" -> new GenericBuiltIns(context, stem, call).print();
            default -> fromLibrary(stem);
        };
    }

    private Expr fromLibrary(String stem) {
        List<Expr> arguments = context.calls().arguments(call);
        if (stem.startsWith("elementwise_") && arguments.size() == 2) {
            balance(arguments);
        }
        return BitFunctions.fold(stem, context.calls().builtIn(name, arguments, location));
    }

    /** Gives two scalars their common type, as an operator would. */
    private void balance(List<Expr> pair) {
        if (pair.get(0).type() instanceof ScalarType a && pair.get(1).type() instanceof ScalarType b) {
            for (int i = 0; i < pair.size(); i++) {
                pair.set(
                        i,
                        Folding.convert(pair.get(i), Operators.higherRank(a, b).promoted()));
            }
        }
    }

    private List<Expr> arguments(int count) {
        return context.calls().arguments(name, call, count);
    }

    private Expr unevaluatedArgument() {
        context.calls().requireCount(name, 1, call.arguments().size(), location);
        return context.expressions().value(call.arguments().getFirst(), false);
    }

    private Expr convert(Expr argument, CType type) {
        return context.conversions().assign(argument, type, "in an argument of '" + name + "'", location);
    }

    private Expr untyped(Expr argument) {
        if (!(argument.type() instanceof PointerType pointer)) {
            throw context.failure(location, "'" + name + "' needs a pointer, not '" + argument.type() + "'");
        }
        return Folding.convert(argument, PointerType.to(VoidType.VOID, pointer.space()));
    }

    /** A pointer moves by an offset, and so stays in its object. */
    private Expr align(String stem) {
        List<Expr> pair = arguments(2);
        CType type = pair.getFirst().type();
        if (!(type.isInteger() || type instanceof PointerType)) {
            throw context.failure(location, "'" + name + "' needs an integer or a pointer, not '" + type + "'");
        }
        Expr operand = pair.getFirst() instanceof Expr.Literal ? pair.getFirst() : new Expr.Slot(type);
        Expr bits = Folding.convert(operand, ScalarType.ULONG);
        Expr mask = Folding.binary(
                ArithmeticOperator.SUBTRACT,
                convert(pair.getLast(), ScalarType.ULONG),
                Folding.integer(1, ScalarType.ULONG));
        Expr gap = Folding.binary(ArithmeticOperator.AND, stem.equals("align_up") ? Folding.negate(bits) : bits, mask);
        Expr step = stem.equals("align_up") ? gap : Folding.negate(gap);
        Expr result = stem.equals("is_aligned")
                ? Folding.convert(
                        Folding.compare(Relation.EQUAL, gap, Folding.integer(0, ScalarType.ULONG)), ScalarType.BOOL)
                : type.isInteger()
                        ? Folding.convert(Folding.binary(ArithmeticOperator.ADD, bits, step), type)
                        : Folding.offset(operand, Folding.convert(step, ScalarType.LONG), 1);
        return operand instanceof Expr.Slot slot ? new Expr.Let(slot, pair.getFirst(), result) : result;
    }

    private Expr constant(int argumentCount, double value, ScalarType type) {
        arguments(argumentCount);
        return new Expr.FloatLiteral(value, type);
    }

    private Term choose() {
        context.calls().requireCount(name, 3, call.arguments().size(), location);
        Expr.Literal condition =
                context.expressions().integerConstant(call.arguments().getFirst(), "the condition");
        return context.expressions().term(call.arguments().get(condition.isZero() ? 2 : 1));
    }

    private Expr shuffle() {
        List<Expr> all = context.calls().arguments(call);
        if (all.size() < 3
                || !(all.getFirst().type() instanceof VectorType vector)
                || !vector.equals(all.get(1).type())
                || !VectorType.isWidth(all.size() - 2L)) {
            throw context.failure(
                    location, "'" + name + "' needs two vectors of one type and an index for each component");
        }
        Expr.Slot first = new Expr.Slot(vector);
        Expr.Slot second = new Expr.Slot(vector);
        List<Expr> parts = new ArrayList<>();
        for (Expr argument : all.subList(2, all.size())) {
            if (!(argument instanceof Expr.IntLiteral known)
                    || known.value() < -1
                    || known.value() >= 2L * vector.width()) {
                throw context.failure(location, "an index of '" + name + "' must be a constant that names a component");
            }
            int index = (int) Math.max(0, known.value());
            parts.add(new Expr.Swizzle(
                    index < vector.width() ? first : second, List.of(index % vector.width()), vector.component()));
        }
        Expr result = new Expr.Compose(parts, VectorType.of(vector.component(), parts.size()));
        return new Expr.Let(first, all.get(0), new Expr.Let(second, all.get(1), result));
    }
}
