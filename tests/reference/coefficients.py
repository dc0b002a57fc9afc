#!/usr/bin/env python3
"""Fit and print the coefficients in detail/arithmetic/polynomials.hpp. Needs mpmath."""
from typing import Any, Callable

import mpmath as mp

Number = Any  # mpmath has no type stubs
mp.mp.dps = 60


def fit(f: Callable[[Number], Number], nodes: list[Number], top: int, bottom: int) -> tuple[list[float], list[float]]:
    """A near-minimax P/Q with P(0) = f(0) and Q(0) = 1: linearised least squares under Lawson's weights."""
    at_zero = f(mp.mpf(0))
    values = [f(x) for x in nodes]
    weights = [mp.mpf(1)] * len(nodes)
    denominators = [mp.mpf(1)] * len(nodes)
    for step in range(24):
        rows, right = [], []
        for x, y, weight, denominator in zip(nodes, values, weights, denominators):
            scale = mp.sqrt(weight) / denominator
            powers = [scale * x**j for j in range(1, max(top, bottom) + 1)]
            rows.append(powers[:top] + [-y * power for power in powers[:bottom]])
            right.append(scale * (y - at_zero))
        solution = list(mp.lu_solve(mp.matrix(rows), mp.matrix(right)))
        p, q = [at_zero] + solution[:top], [1] + solution[top:]
        denominators = [mp.polyval(q[::-1], x) for x in nodes]
        errors = [abs(mp.polyval(p[::-1], x) / d - y) for x, y, d in zip(nodes, values, denominators)]
        if step > 4:
            weights = [weight * error / max(errors) for weight, error in zip(weights, errors)]
    print(f"  largest error before rounding: {float(max(errors)):.1e}")
    return [float(c) for c in p], [float(c) for c in q]


def chebyshev_nodes(end: Number) -> list[Number]:
    return [end * mp.sin(mp.pi * j / 200) ** 2 for j in range(1, 101)]


def atanh_tail(w: Number) -> Number:
    """(atanh(v) - v) / v^3 at w = v^2."""
    return (mp.atanh(mp.sqrt(w)) / mp.sqrt(w) - 1) / w if w else mp.mpf(1) / 3


def scaled_stirling_remainder(w: Number) -> Number:
    """x delta(x) at w = 1 / x^2."""
    if not w:
        return mp.mpf(1) / 12
    x = 1 / mp.sqrt(w)
    return x * (mp.loggamma(x) - (x - 0.5) * mp.log(x) + x - mp.log(2 * mp.pi) / 2)


def scaled_digamma_remainder(w: Number) -> Number:
    """x^2 (log x - digamma(x) - 1 / 2x) at w = 1 / x^2."""
    if not w:
        return mp.mpf(1) / 12
    x = 1 / mp.sqrt(w)
    return x * x * (mp.log(x) - mp.digamma(x) - 1 / (2 * x))


def main() -> None:
    print("atanh tail, |v| <= 1/3")
    print(fit(atanh_tail, chebyshev_nodes(mp.mpf(1) / 9), 9, 0)[0])
    print("atanh tail, |v| <= 0.2")
    print(fit(atanh_tail, chebyshev_nodes(mp.mpf(1) / 25), 6, 0)[0])
    for name, remainder in ("Stirling", scaled_stirling_remainder), ("digamma", scaled_digamma_remainder):
        print(name, "remainder, x >= 1")
        for coefficients in fit(remainder, [w * w for w in chebyshev_nodes(1)], 7, 7):
            print(coefficients[::-1])  # in x^2 rather than 1 / x^2


if __name__ == "__main__":
    main()
