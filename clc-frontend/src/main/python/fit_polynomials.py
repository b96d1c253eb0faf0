#!/usr/bin/env python3
"""Prints math/polynomials.cl, the fitted polynomials of the math built-ins. Needs mpmath; the build does not run it.

Each fit is near-minimax (Lawson's reweighted least squares). Its coefficients are rounded one at a time, lowest first,
and the rest refitted, so that later ones make up for the rounding.
"""

from mpmath import asin, atan, cbrt, cos, erf, erfc, exp, ln2, log, loggamma, matrix, mp, mpf, pi, sin, sqrt

mp.dps = 70
BITS = {"float": 24, "double": 53}


def least_squares(xs, ys, weights, powers):
    moments, right = [0] * (2 * powers[-1] + 1), [0] * (powers[-1] + 1)
    for x, y, term in zip(xs, ys, weights):
        for k in range(len(moments)):
            moments[k] += term
            if k < len(right):
                right[k] += term * y
            term *= x
    normal = matrix([[moments[i + j] for j in powers] for i in powers])
    return list(mp.lu_solve(normal, matrix([right[i] for i in powers])))


def fit(function, scale, low, high, terms, bits):
    """The coefficients that minimise |polynomial - function| * scale, and that error."""
    nodes = 6 * terms + 20
    xs = [(low + high) / 2 + (high - low) / 2 * cos(pi * (i + 0.5) / nodes) for i in range(nodes)]
    ys, scales = [function(x) for x in xs], [abs(scale(x)) for x in xs]

    def errors(coefficients):
        return [abs(mp.polyval(coefficients[::-1], x) - y) * s for x, y, s in zip(xs, ys, scales)]

    weights = [s * s for s in scales]
    for _ in range(6):
        weights = [w * e for w, e in zip(weights, errors(least_squares(xs, ys, weights, range(terms))))]
    rounded, rest = [], ys
    for k in range(terms):
        exact = least_squares(xs, rest, weights, range(k, terms))[0]
        with mp.workprec(bits):
            rounded.append(+exact)
        rest = [y - rounded[k] * x**k for x, y in zip(xs, rest)]
    return rounded, max(errors(rounded))


def literal(value, kind):
    digits, exponent = float(value).hex().split("p")
    return digits.rstrip("0").rstrip(".") + "p" + exponent + ("f" if kind == "float" else "")


def emit(name, meaning, function, scale, low, high, **terms):
    for kind, count in terms.items():
        coefficients, error = fit(function, scale, mpf(low), mpf(high), count, BITS[kind])
        print(f"\n// {meaning}; x in [{float(low):.4g}, {float(high):.4g}]; error 2^{float(log(error, 2)):.1f}.")
        print(f"{kind} __poly_{name}({kind} x) {{")
        print(f"    {kind} p = {literal(coefficients[-1], kind)};")
        for coefficient in coefficients[-2::-1]:
            print(f"    p = fma(p, x, {literal(coefficient, kind)});")
        print("    return p;\n}")


def emit_odd(name, meaning, function, slope, high, **terms):
    """Fits an odd function as slope * r + r^3 * P(r^2), by relative error."""
    emit(name, meaning + " r^3 P(x) with x = r^2",
         lambda x: (function(sqrt(x)) / sqrt(x) - slope) / x, lambda x: x * sqrt(x) / function(sqrt(x)),
         0, high**2, **terms)


def atanh2(s):
    return log((1 + s) / (1 - s))


def scaled_erfc(x):
    a = 4 * (x + 0.5) / (0.5 - x)
    return (1 + 2 * a) * exp(a * a) * erfc(a)


def stirling(x):
    a = 1 / sqrt(x)
    return (loggamma(a) - (a - 0.5) * log(a) + a - log(2 * pi) / 2) * a


def main():
    low_f, high_f, high_s = sqrt(0.5) - 1, sqrt(2) - 1, 3 - 2 * sqrt(2)
    print("// Written by src/main/python/fit_polynomials.py. Each error is relative to the function that P helps compute.")
    emit("exp2", "2^x = 1 + x P(x)", lambda x: (2**x - 1) / x, lambda x: x / 2**x, -0.501, 0.501, float=6, double=11)
    emit("expm1", "e^x - 1 = x + x^2 P(x)", lambda x: (exp(x) - 1 - x) / x**2, lambda x: x * x / (exp(x) - 1),
         -0.347, 0.347, float=5, double=11)
    emit("log1p", "log(1 + x) = x + x^2 P(x)", lambda x: (log(1 + x) - x) / x**2, lambda x: x * x / log(1 + x),
         low_f, high_f, float=9)
    emit_odd("log_ratio", "log((1 + r) / (1 - r)) = 2r +", atanh2, 2, high_s, double=7)
    emit_odd("log2_ratio", "log2((1 + r) / (1 - r)) = 2r / log(2) +", lambda s: atanh2(s) / ln2, 2 / ln2, high_s,
             float=4)
    emit("log2_ratio", "log2((1 + r) / (1 - r)) = (2r + 2r^3 / 3) / log(2) + r^5 P(x) with x = r^2",
         lambda x: (atanh2(sqrt(x)) / sqrt(x) - 2 - 2 * x / 3) / x**2 / ln2, lambda x: x * x * ln2 / 2,
         0, high_s**2, double=7)
    emit("cbrt", "cbrt(1 + x) = P(x)", lambda x: cbrt(1 + x), lambda x: 1 / cbrt(1 + x), low_f, high_f,
         float=3, double=6)
    emit_odd("sin", "sin(r) = r +", sin, 1, 0.796, float=3, double=6)
    emit("cos", "cos(r) = 1 + x P(x) with x = r^2", lambda x: (cos(sqrt(x)) - 1) / x, lambda x: x / cos(sqrt(x)),
         0, 0.796**2, float=4, double=7)
    emit_odd("asin", "asin(r) = r +", asin, 1, 0.5, float=5, double=12)
    emit_odd("atan", "atan(r) = r +", atan, 1, 1, float=8, double=20)
    emit_odd("sinh", "sinh(r) = r +", mp.sinh, 1, 1, float=3, double=7)
    emit("erf", "erf(r) = r + r P(x) with x = r^2", lambda x: erf(sqrt(x)) / sqrt(x) - 1,
         lambda x: sqrt(x) / erf(sqrt(x)), 0, 1, float=6, double=12)
    for kind, count, limit in (("float", 9, 10.25), ("double", 22, 27.5)):
        emit("erfc", "(1 + 2a) exp(a^2) erfc(a) = 1 + u P(x) with u = a / (a + 4) = x + 1/2",
             lambda x: (scaled_erfc(x) - 1) / (x + 0.5), lambda x: (x + 0.5) / scaled_erfc(x),
             -0.5, limit / (limit + 4) - 0.5, **{kind: count})
    emit("lgamma", "lgamma(2 + x) = x P(x)", lambda x: loggamma(2 + x) / x, lambda x: x / loggamma(2 + x), -0.5, 0.5,
         double=18)
    emit("stirling", "lgamma(a) = (a - 1/2) log(a) - a + log(2 pi) / 2 + P(x) / a with x = 1 / a^2", stirling,
         lambda x: sqrt(x) / loggamma(1 / sqrt(x)), 0, 1 / 64, double=6)


if __name__ == "__main__":
    main()
