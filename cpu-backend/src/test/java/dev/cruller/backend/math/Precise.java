package dev.cruller.backend.math;

import static java.math.BigDecimal.ONE;
import static java.math.BigDecimal.TWO;
import static java.math.BigDecimal.ZERO;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.IntUnaryOperator;

/**
 * Real functions to at least 22 digits, from textbook series and identities that the library does not use. Arguments
 * are finite and inside the function's domain.
 */
final class Precise {
    private static final MathContext WORK = new MathContext(40);
    /** Enough to take whole turns from the largest double. */
    private static final MathContext LONG = new MathContext(380);
    /** Below this, a square is negligible beside one. */
    private static final BigDecimal TINY = new BigDecimal("1e-12");

    private static final BigDecimal HALF = new BigDecimal("0.5");
    private static final BigDecimal LONG_PI =
            arccot(5).multiply(of(16)).subtract(arccot(239).multiply(of(4)));
    private static final BigDecimal PI = LONG_PI.round(WORK);
    private static final BigDecimal ROOT_PI = PI.sqrt(WORK);
    private static final BigDecimal E = series(ONE, ONE, k -> k);
    static final BigDecimal LN2 = log(TWO);
    static final BigDecimal LN10 = log(BigDecimal.TEN);
    private static final BigDecimal HALF_LOG_TURN = log(PI.add(PI)).multiply(HALF);

    /** B(2k) / (2k (2k - 1)), as numerator and denominator. */
    private static final int[][] STIRLING = {
        {1, 12}, {-1, 360}, {1, 1260}, {-1, 1680}, {1, 1188}, {-691, 360360}, {1, 156}, {-3617, 122400}
    };

    private Precise() {}

    static BigDecimal of(double x) {
        return new BigDecimal(x);
    }

    static BigDecimal divide(BigDecimal a, BigDecimal b) {
        return a.divide(b, WORK);
    }

    static BigDecimal overPi(BigDecimal x) {
        return divide(x, PI);
    }

    static BigDecimal sqrt(BigDecimal x) {
        return x.round(WORK).sqrt(WORK);
    }

    static BigDecimal exp(BigDecimal x) {
        int whole = (int) Math.clamp(Math.rint(x.doubleValue()), -2000, 2000);
        BigDecimal rest = Math.abs(whole) == 2000 ? ZERO : x.subtract(of(whole), WORK);
        return series(ONE, rest, k -> k).multiply(E.pow(whole, WORK), WORK);
    }

    static BigDecimal expm1(BigDecimal x) {
        return x.abs().compareTo(HALF) < 0 ? series(x, x.round(WORK), k -> k + 1) : exp(x).subtract(ONE);
    }

    /** One step of Newton's method doubles the digits of an estimate. */
    static BigDecimal log(BigDecimal x) {
        BigDecimal rounded = x.round(WORK);
        BigDecimal estimate = of(StrictMath.log(rounded.doubleValue()));
        BigDecimal excess = rounded.multiply(exp(estimate.negate())).subtract(ONE, WORK);
        return estimate.add(excess).subtract(excess.multiply(excess).multiply(HALF), WORK);
    }

    static BigDecimal log1p(BigDecimal x) {
        return isTiny(x) ? x.subtract(x.multiply(x, WORK).multiply(HALF), WORK) : log(ONE.add(x));
    }

    /** |x| to the power y. */
    static BigDecimal power(BigDecimal x, BigDecimal y) {
        return exp(log(x.abs()).multiply(y, WORK));
    }

    static BigDecimal sin(BigDecimal x) {
        BigDecimal halfTurns = x.divide(LONG_PI, 0, RoundingMode.HALF_EVEN);
        BigDecimal r = x.subtract(halfTurns.multiply(LONG_PI), WORK);
        BigDecimal sine = series(r, r.multiply(r, WORK).negate(), k -> 2 * k * (2 * k + 1));
        return halfTurns.toBigInteger().testBit(0) ? sine.negate() : sine;
    }

    static BigDecimal cos(BigDecimal x) {
        return sin(x.add(LONG_PI.multiply(HALF)));
    }

    static BigDecimal sinpi(BigDecimal x) {
        return sin(x.multiply(LONG_PI));
    }

    static BigDecimal cospi(BigDecimal x) {
        return sinpi(x.add(HALF));
    }

    /** Turns the point back by an estimate of its angle; the angle left equals its tangent. */
    static BigDecimal atan2(BigDecimal y, BigDecimal x) {
        BigDecimal estimate = of(StrictMath.atan2(y.doubleValue(), x.doubleValue()));
        BigDecimal sine = sin(estimate);
        BigDecimal cosine = cos(estimate);
        BigDecimal rise = y.multiply(cosine, WORK).subtract(x.multiply(sine, WORK), WORK);
        BigDecimal run = x.multiply(cosine, WORK).add(y.multiply(sine, WORK), WORK);
        return estimate.add(divide(rise, run), WORK);
    }

    static BigDecimal asin(BigDecimal x) {
        return atan2(x, sqrt(ONE.subtract(x.multiply(x), WORK)));
    }

    static BigDecimal acos(BigDecimal x) {
        return atan2(sqrt(ONE.subtract(x.multiply(x), WORK)), x);
    }

    static BigDecimal sinh(BigDecimal x) {
        return expm1(x).subtract(expm1(x.negate()), WORK).multiply(HALF);
    }

    static BigDecimal cosh(BigDecimal x) {
        return exp(x).add(exp(x.negate()), WORK).multiply(HALF);
    }

    static BigDecimal asinh(BigDecimal x) {
        if (x.signum() < 0) {
            return asinh(x.negate()).negate();
        }
        return isTiny(x) ? x : logOfSum(x, sqrt(x.multiply(x).add(ONE, WORK)));
    }

    static BigDecimal acosh(BigDecimal x) {
        return logOfSum(x, sqrt(x.multiply(x).subtract(ONE, WORK)));
    }

    static BigDecimal atanh(BigDecimal x) {
        return log1p(x).subtract(log1p(x.negate())).multiply(HALF);
    }

    static BigDecimal erf(BigDecimal x) {
        if (x.abs().doubleValue() >= 3) {
            return ONE.subtract(erfc(x), WORK);
        }
        BigDecimal square = x.multiply(x, WORK);
        BigDecimal sum = series(x, square.add(square), k -> 2 * k + 1);
        return divide(sum.multiply(exp(square.negate())).multiply(TWO), ROOT_PI);
    }

    /** Laplace's continued fraction, where the series would cancel. */
    static BigDecimal erfc(BigDecimal x) {
        if (x.abs().doubleValue() < 3) {
            return ONE.subtract(erf(x), WORK);
        }
        BigDecimal a = x.abs().round(WORK);
        BigDecimal fraction = a;
        for (int k = 70; k > 0; k--) {
            fraction = a.add(divide(of(k / 2.0), fraction), WORK);
        }
        BigDecimal tail = divide(exp(a.multiply(a).negate()), fraction.multiply(ROOT_PI));
        return x.signum() < 0 ? TWO.subtract(tail, WORK) : tail;
    }

    /** Stirling's series from 80 on; the recurrence and the reflection formula lead there. */
    static BigDecimal lgamma(BigDecimal x) {
        if (x.doubleValue() < -1) {
            return log(divide(PI, sinpi(x).abs())).subtract(lgamma(ONE.subtract(x)), WORK);
        }
        BigDecimal a = x.round(WORK);
        BigDecimal product = ONE;
        BigDecimal threshold = of(80);
        for (; a.compareTo(threshold) < 0; a = a.add(ONE, WORK)) {
            product = product.multiply(a, WORK);
        }
        BigDecimal sum = a.subtract(HALF).multiply(log(a)).subtract(a).add(HALF_LOG_TURN, WORK);
        for (int k = 0; k < STIRLING.length; k++) {
            sum = sum.add(divide(of(STIRLING[k][0]), a.pow(2 * k + 1, WORK).multiply(of(STIRLING[k][1]))), WORK);
        }
        return sum.subtract(log(product.abs()), WORK);
    }

    static BigDecimal tgamma(BigDecimal x) {
        BigDecimal magnitude = exp(lgamma(x));
        return x.signum() < 0 && sinpi(x).signum() < 0 ? magnitude.negate() : magnitude;
    }

    /** Halves the sum first, so that it is within the range of a double. */
    private static BigDecimal logOfSum(BigDecimal a, BigDecimal b) {
        return log(a.add(b).multiply(HALF)).add(LN2, WORK);
    }

    private static boolean isTiny(BigDecimal x) {
        return x.abs().compareTo(TINY) < 0;
    }

    /** Sums terms from the first, where term k is the one before times the factor, over divisor k. */
    private static BigDecimal series(BigDecimal first, BigDecimal factor, IntUnaryOperator divisor) {
        BigDecimal negligible = first.abs().round(WORK).scaleByPowerOfTen(-WORK.getPrecision());
        BigDecimal term = first.round(WORK);
        BigDecimal sum = term;
        for (int k = 1; term.abs().compareTo(negligible) > 0; k++) {
            term = divide(term.multiply(factor), BigDecimal.valueOf(divisor.applyAsInt(k)));
            sum = sum.add(term, WORK);
        }
        return sum;
    }

    /** atan(1 / n), for Machin's formula. */
    private static BigDecimal arccot(int n) {
        BigDecimal sum = ZERO;
        BigDecimal power = ONE.divide(of(n), LONG);
        for (int k = 1; power.precision() - power.scale() > -LONG.getPrecision(); k += 2) {
            sum = sum.add(power.divide(of(k), LONG), LONG);
            power = power.divide(of(-n * n), LONG);
        }
        return sum;
    }
}
