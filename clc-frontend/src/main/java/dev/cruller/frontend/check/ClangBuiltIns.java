package dev.cruller.frontend.check;

import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.builtin.BuiltIns;
import dev.cruller.frontend.ir.Location;
import dev.cruller.frontend.ir.Space;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.Stmt;
import dev.cruller.frontend.typed.Term;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.VectorType;
import dev.cruller.frontend.types.VoidType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A call of one of Clang's {@code __builtin_} functions. Those with plain signatures are in the library instead. */
final class ClangBuiltIns {
    static final String PREFIX = "__builtin_";

    /** These take types, so the parser knows them. */
    private static final Set<String> SYNTAX = words("astype convertvector offsetof types_compatible_p");

    private static final Set<String> SPECIAL = words("expect expect_with_probability unpredictable assume_aligned assume"
            + " prefetch trap unreachable constant_p choose_expr inf inff huge_val huge_valf nan nanf memcpy memmove"
            + " memset shufflevector printf");

    /** OpenCL functions that go by the same name for any floating type. */
    private static final Set<String> CLASSIFIERS = words("isnan isinf isfinite isnormal signbit isgreater"
            + " isgreaterequal isless islessequal islessgreater isunordered");

    /** OpenCL functions that C has for {@code double}, and with an {@code f} for {@code float}. */
    private static final Set<String> MATH = words("acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf"
            + " erfc exp exp2 exp10 expm1 fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma log log10"
            + " log1p log2 logb modf nextafter pow remainder remquo rint round sin sinh sqrt tan tanh tgamma trunc");

    private final Context context;
    private final String name;
    private final Expression.Call call;
    private final Location location;

    ClangBuiltIns(Context context, String name, Expression.Call call) {
        this.context = context;
        this.name = name;
        this.call = call;
        this.location = call.location();
    }

    private static Set<String> words(String text) {
        return Set.of(text.split(" ", -1));
    }

    static boolean knows(String name) {
        if (!name.startsWith(PREFIX)) {
            return false;
        }
        String stem = name.substring(PREFIX.length());
        return SYNTAX.contains(stem)
                || SPECIAL.contains(stem)
                || CLASSIFIERS.contains(stem)
                || mathFunction(stem) != null
                || !BuiltIns.forUsers().overloads(name).isEmpty();
    }

    private static @Nullable String mathFunction(String stem) {
        String plain = stem.endsWith("f") && !MATH.contains(stem) ? stem.substring(0, stem.length() - 1) : stem;
        return MATH.contains(plain) ? plain : null;
    }

    /** Null if it is up to the library. */
    @Nullable Term check() {
        String stem = name.substring(PREFIX.length());
        return switch (stem) {
            case "expect" -> convert(arguments(2).getFirst(), ScalarType.LONG);
            case "expect_with_probability" -> convert(arguments(3).getFirst(), ScalarType.LONG);
            case "unpredictable" -> convert(arguments(1).getFirst(), ScalarType.LONG);
            case "assume_aligned" -> untyped(arguments(Math.clamp(call.arguments().size(), 2, 3)).getFirst(), false);
            case "prefetch" -> Folding.convert(arguments(Math.clamp(call.arguments().size(), 1, 3)).getFirst(), VoidType.VOID);
            case "assume" -> {
                unevaluatedArgument();
                yield Expr.Nothing.INSTANCE;
            }
            case "constant_p" -> Folding.truth(ConstantEvaluator.scalar(unevaluatedArgument()) != null);
            case "trap", "unreachable" -> {
                arguments(0);
                yield new Expr.Sequence(new Stmt.Trap(location), Expr.Nothing.INSTANCE, VoidType.VOID);
            }
            case "choose_expr" -> choose();
            case "inf", "huge_val" -> constant(0, Double.POSITIVE_INFINITY, ScalarType.DOUBLE);
            case "inff", "huge_valf" -> constant(0, Double.POSITIVE_INFINITY, ScalarType.FLOAT);
            case "nan" -> constant(1, Double.NaN, ScalarType.DOUBLE);
            case "nanf" -> constant(1, Double.NaN, ScalarType.FLOAT);
            case "memcpy", "memmove" -> {
                List<Expr> all = arguments(3);
                yield new Expr.CopyBytes(untyped(all.get(0), true), untyped(all.get(1), false), convert(all.get(2), ScalarType.ULONG), location);
            }
            case "memset" -> {
                List<Expr> all = arguments(3);
                yield new Expr.FillBytes(
                        untyped(all.get(0), true), convert(all.get(1), ScalarType.INT), convert(all.get(2), ScalarType.ULONG), location);
            }
            case "shufflevector" -> shuffle();
            case "printf" -> new GenericBuiltIns(context, stem, call).check();
            default -> CLASSIFIERS.contains(stem)
                    ? context.calls().builtIn(stem, context.calls().arguments(call), location)
                    : math(stem);
        };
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

    private Expr untyped(Expr argument, boolean isWritten) {
        if (!(argument.type() instanceof PointerType pointer) || (isWritten && pointer.space() == Space.CONSTANT)) {
            throw context.failure(
                    location, "'" + name + "' needs a " + (isWritten ? "writable " : "") + "pointer, not '" + argument.type() + "'");
        }
        return Folding.convert(argument, PointerType.to(VoidType.VOID, pointer.space()));
    }

    private Expr constant(int argumentCount, double value, ScalarType type) {
        arguments(argumentCount);
        return new Expr.FloatLiteral(value, type);
    }

    private Term choose() {
        context.calls().requireCount(name, 3, call.arguments().size(), location);
        Expr.Literal condition = context.expressions().integerConstant(call.arguments().getFirst(), "the condition");
        return context.expressions().term(call.arguments().get(condition.isZero() ? 2 : 1));
    }

    private Expr shuffle() {
        List<Expr> all = context.calls().arguments(call);
        if (all.size() < 3
                || !(all.getFirst().type() instanceof VectorType vector)
                || !vector.equals(all.get(1).type())
                || !VectorType.isWidth(all.size() - 2L)) {
            throw context.failure(location, "'" + name + "' needs two vectors of one type and an index for each component");
        }
        Expr.Slot first = new Expr.Slot(vector);
        Expr.Slot second = new Expr.Slot(vector);
        List<Expr> parts = new ArrayList<>();
        for (Expr argument : all.subList(2, all.size())) {
            if (!(argument instanceof Expr.IntLiteral known) || known.value() < -1 || known.value() >= 2L * vector.width()) {
                throw context.failure(location, "an index of '" + name + "' must be a constant that names a component");
            }
            int index = (int) Math.max(0, known.value());
            parts.add(new Expr.Swizzle(index < vector.width() ? first : second, List.of(index % vector.width()), vector.component()));
        }
        Expr result = new Expr.Compose(parts, VectorType.of(vector.component(), parts.size()));
        return new Expr.Let(first, all.get(0), new Expr.Let(second, all.get(1), result));
    }

    private @Nullable Expr math(String stem) {
        String function = mathFunction(stem);
        if (function == null) {
            return null;
        }
        ScalarType type = function.equals(stem) ? ScalarType.DOUBLE : ScalarType.FLOAT;
        List<Expr> converted = new ArrayList<>();
        for (Expr argument : context.calls().arguments(call)) {
            boolean isExponent = function.equals("ldexp") && !converted.isEmpty();
            converted.add(argument.type() instanceof PointerType || isExponent ? argument : convert(argument, type));
        }
        return context.calls().builtIn(function, converted, location);
    }
}
