package dev.cruller.backend.math;

import static dev.cruller.backend.math.Precise.divide;
import static dev.cruller.backend.math.Precise.overPi;
import static java.math.BigDecimal.ONE;

import dev.cruller.backend.math.MathFunction.Limits;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/** Every math built-in, with the limits of the specification's three tables of ULP values. */
final class MathFunctions {
    private static final Set<String> RELAXED =
            Set.of("cos", "exp", "exp2", "exp10", "log", "log2", "log10", "powr", "rsqrt", "sin", "sqrt", "tan");

    private final List<MathFunction> functions = new ArrayList<>();

    private MathFunctions() {}

    static List<MathFunction> all() {
        MathFunctions table = new MathFunctions();
        table.exponentials();
        table.powers();
        table.trigonometric();
        table.hyperbolic();
        table.special();
        table.relaxed();
        table.exactOnes();
        table.twoResults();
        table.vectorForms();
        return table.functions;
    }

    private void exponentials() {
        unary("exp", ulp(2, 3), StrictMath::exp, Precise::exp);
        unary("exp2", ulp(2, 3), x -> StrictMath.pow(2, x), x -> Precise.exp(x.multiply(Precise.LN2)));
        unary("exp10", ulp(2, 3), x -> StrictMath.pow(10, x), x -> Precise.exp(x.multiply(Precise.LN10)));
        unary("expm1", ulp(2, 3), StrictMath::expm1, Precise::expm1);
        unary("log", ulp(2, 3), StrictMath::log, Precise::log);
        unary("log2", ulp(2, 3), x -> StrictMath.log(x) / StrictMath.log(2), x -> divide(Precise.log(x), Precise.LN2));
        unary("log10", ulp(2, 3), StrictMath::log10, x -> divide(Precise.log(x), Precise.LN10));
        unary("log1p", ulp(2, 2), StrictMath::log1p, Precise::log1p);
    }

    private void powers() {
        unary("sqrt", new Limits(1.5, 3, 0), StrictMath::sqrt, Precise::sqrt);
        unary("rsqrt", ulp(1, 2), x -> 1 / StrictMath.sqrt(x), x -> divide(ONE, Precise.sqrt(x)));
        unary("cbrt", ulp(2, 2), StrictMath::cbrt, x -> root(x, 3));
        binary(
                "hypot",
                ulp(2, 4),
                StrictMath::hypot,
                (x, y) -> Precise.sqrt(x.pow(2).add(y.pow(2))));
        binary("pow", ulp(4, 16), Specified::pow, MathFunctions::power);
        binary("powr", ulp(4, 16), Specified::powr, Precise::power);
        functions.add(new MathFunction(
                "pown(x, n)",
                ulp(4, 16),
                s -> Specified.pow(s.x(), s.n()),
                s -> power(Precise.of(s.x()), Precise.of(s.n()))));
        functions.add(new MathFunction(
                "rootn(x, n)", ulp(4, 16), s -> Specified.rootn(s.x(), s.n()), s -> root(Precise.of(s.x()), s.n())));
    }

    private void trigonometric() {
        unary("sin", ulp(2, 4), StrictMath::sin, Precise::sin);
        unary("cos", ulp(2, 4), StrictMath::cos, Precise::cos);
        inexact("sincos(x, &t)", ulp(2, 4), StrictMath::sin, Precise::sin);
        inexact("sincos(x, &t), t", ulp(2, 4), StrictMath::cos, Precise::cos);
        unary("tan", ulp(2.5, 5), StrictMath::tan, x -> divide(Precise.sin(x), Precise.cos(x)));
        unary("sinpi", ulp(2, 4), Specified::sinpi, Precise::sinpi);
        unary("cospi", ulp(2, 4), Specified::cospi, Precise::cospi);
        unary(
                "tanpi",
                ulp(2, 6),
                x -> Specified.sinpi(x) / Specified.cospi(x),
                x -> divide(Precise.sinpi(x), Precise.cospi(x)));
        unary("asin", ulp(2, 4), StrictMath::asin, Precise::asin);
        unary("acos", ulp(2, 4), StrictMath::acos, Precise::acos);
        unary("atan", ulp(2, 5), StrictMath::atan, x -> Precise.atan2(x, ONE));
        binary("atan2", ulp(2, 6), StrictMath::atan2, Precise::atan2);
        unary("asinpi", ulp(2, 5), x -> StrictMath.asin(x) / Math.PI, x -> overPi(Precise.asin(x)));
        unary("acospi", ulp(2, 5), x -> StrictMath.acos(x) / Math.PI, x -> overPi(Precise.acos(x)));
        unary("atanpi", ulp(2, 5), x -> StrictMath.atan(x) / Math.PI, x -> overPi(Precise.atan2(x, ONE)));
        binary("atan2pi", ulp(2, 6), (y, x) -> StrictMath.atan2(y, x) / Math.PI, (y, x) -> overPi(Precise.atan2(y, x)));
    }

    private void hyperbolic() {
        unary("sinh", ulp(2, 4), StrictMath::sinh, Precise::sinh);
        unary("cosh", ulp(2, 4), StrictMath::cosh, Precise::cosh);
        unary("tanh", ulp(2, 5), StrictMath::tanh, x -> divide(Precise.sinh(x), Precise.cosh(x)));
        unary("asinh", ulp(2, 4), Specified::asinh, Precise::asinh);
        unary("acosh", ulp(2, 4), Specified::acosh, Precise::acosh);
        unary("atanh", ulp(2, 5), Specified::atanh, Precise::atanh);
    }

    private void special() {
        unary("erf", ulp(4, 16), Specified::erf, Precise::erf);
        unary("erfc", ulp(4, 16), Specified::erfc, Precise::erfc);
        unary("tgamma", ulp(4, 16), Specified::tgamma, Precise::tgamma);
        // The specification gives lgamma no limit, so it gets that of tgamma. Near its negative zeros only the absolute
        // error is small, which the offset measures.
        inexact("lgamma(fabs(x))", ulp(4, 16), x -> Specified.lgamma(Math.abs(x)), x -> Precise.lgamma(x.abs()));
        inexact(
                "fabs(lgamma_r(x, &k)) + 16",
                ulp(4, 16),
                x -> Math.abs(Specified.lgamma(x)) + 16,
                x -> Precise.lgamma(x).abs().add(Precise.of(16)));
    }

    /** Each is held to the limit of its full form. */
    private void relaxed() {
        List<MathFunction> full = List.copyOf(functions);
        for (String prefix : List.of("half_", "native_")) {
            for (MathFunction f : full) {
                if (RELAXED.contains(f.expression().substring(0, f.expression().indexOf('(')))) {
                    functions.add(new MathFunction(prefix + f.expression(), f.limits(), f.plain(), f.precise()));
                }
            }
            exact(prefix + "divide(x, y)", s -> s.x() / s.y());
            exact(prefix + "recip(x)", s -> 1 / s.x());
        }
    }

    private void exactOnes() {
        exact("fabs(x)", s -> Math.abs(s.x()));
        exact("copysign(x, y == y ? y : 1)", s -> StrictMath.copySign(s.x(), s.y()));
        exact("fma(x, y, z)", Specified::fma);
        exact("mad(x, y, z)", Specified::fma);
        exact("fmax(x, y)", s -> Specified.fmax(s.x(), s.y()));
        exact("fmin(x, y)", s -> Specified.fmin(s.x(), s.y()));
        exact("maxmag(x, y)", s -> Specified.maxmag(s.x(), s.y()));
        exact("minmag(x, y)", s -> Specified.minmag(s.x(), s.y()));
        exact("fdim(x, y)", s -> s.x() <= s.y() ? 0 : s.x() - s.y());
        exact("nextafter(x, y)", s -> s.format().next(s.x(), s.y()));
        exact("nan((U) n)", s -> Double.NaN);
        exact("rint(x)", s -> Math.rint(s.x()));
        exact("floor(x)", s -> Math.floor(s.x()));
        exact("ceil(x)", s -> Math.ceil(s.x()));
        exact("trunc(x)", s -> Specified.trunc(s.x()));
        exact("round(x)", s -> Specified.round(s.x()));
        exact("ldexp(x, n)", s -> Math.scalb(s.x(), s.n()));
        exact("logb(x)", s -> Specified.logb(s.x()));
        exact(
                "x == 0 ? ilogb(x) == FP_ILOGB0 : x != x ? ilogb(x) == FP_ILOGBNAN : ilogb(x)",
                s -> s.x() == 0 || Double.isNaN(s.x()) ? 1 : (int) Specified.logb(s.x()));
        exact("fmod(x, y)", s -> s.x() % s.y());
        exact("remainder(x, y)", s -> Math.IEEEremainder(s.x(), s.y()));
    }

    private void twoResults() {
        exact("fract(x, &t)", Specified::fract);
        exact("fract(x, &t), t", s -> Math.floor(s.x()));
        exact("modf(x, &t)", s -> Specified.modf(s.x()));
        exact("modf(x, &t), t", s -> Specified.trunc(s.x()));
        exact("frexp(x, &k)", s -> Math.scalb(s.x(), -Specified.frexpExponent(s.x())));
        exact("frexp(x, &k), k", s -> Specified.frexpExponent(s.x()));
        exact("remquo(x, y, &k)", s -> Math.IEEEremainder(s.x(), s.y()));
        exact("remquo(x, y, &k), k", s -> Specified.quotientBits(s.x(), s.y()));
        exact("lgamma_r(x, &k), k", s -> Specified.gammaSign(s.x()));
    }

    /** Vector forms apply the scalar one to each component, so one of each shape is enough. */
    private void vectorForms() {
        exact("fmax((T3) (0, 1, x), y).s2", s -> Specified.fmax(s.x(), s.y()));
        exact("ldexp((T3) (0, x, 1), n).s1", s -> Math.scalb(s.x(), s.n()));
        exact("({ T3 whole; modf((T3) (0, 1, x), &whole); whole.s2; })", s -> Specified.trunc(s.x()));
        exact("({ int3 e; frexp((T3) (0, x, 1), &e); e.s1; })", s -> Specified.frexpExponent(s.x()));
    }

    private static BigDecimal power(BigDecimal x, BigDecimal y) {
        BigDecimal magnitude = Precise.power(x, y);
        return x.signum() < 0 && y.toBigInteger().testBit(0) ? magnitude.negate() : magnitude;
    }

    private static BigDecimal root(BigDecimal x, int n) {
        return Precise.power(x, divide(ONE, Precise.of(n))).multiply(Precise.of(x.signum()));
    }

    private static Limits ulp(double ofHalf, double ofFloatAndDouble) {
        return new Limits(ofHalf, ofFloatAndDouble, ofFloatAndDouble);
    }

    private void unary(String name, Limits limits, DoubleUnaryOperator plain, UnaryOperator<BigDecimal> precise) {
        inexact(name + "(x)", limits, plain, precise);
    }

    private void inexact(
            String expression, Limits limits, DoubleUnaryOperator plain, UnaryOperator<BigDecimal> precise) {
        functions.add(new MathFunction(
                expression, limits, s -> plain.applyAsDouble(s.x()), s -> precise.apply(Precise.of(s.x()))));
    }

    private void binary(String name, Limits limits, DoubleBinaryOperator plain, BinaryOperator<BigDecimal> precise) {
        functions.add(new MathFunction(
                name + "(x, y)",
                limits,
                s -> plain.applyAsDouble(s.x(), s.y()),
                s -> precise.apply(Precise.of(s.x()), Precise.of(s.y()))));
    }

    private void exact(String expression, ToDoubleFunction<Sample> value) {
        functions.add(new MathFunction(expression, Limits.NONE, value, null));
    }
}
