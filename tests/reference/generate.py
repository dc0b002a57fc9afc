#!/usr/bin/env python3
"""Write the reference tables: generate.py [ROWS_PER_REGION [FOLDER]]. Needs mpmath.

A row holds a function, a region, its arguments, its value at those exact doubles, and the scale of the error:
a result is right when |result - value| <= tolerance * scale.
"""
import math
import pathlib
import random
import sys
from typing import Iterator

import mpmath as mp

import exact

Case = tuple[str, list[float]]
REGIONS = ["ordinary", "large", "lopsided", "tiny"]
rng = random.Random(1)

# Exact in float, so that every number type is asked the same question. Their values are written to 60 digits.
PRECISE: list[Case] = [
    ("log_beta", [0.5, 2.25]), ("log_beta", [2**40, 3]), ("log_beta", [2**-90, 0.75, 4096]),
    ("log_rising_factorial", [2**50, 7]), ("log_multinomial_coefficient", [300, 2, 11]),
    ("beta_logpdf", [2.5, 7.25, 0.375]), ("beta_logpdf", [2**30, 3 * 2**30, 0.25]),
    ("binomial_logpdf", [250, 1000, 0.25]), ("beta_binomial_logpdf", [3, 10, 0.5, 2**20]),
    ("dirichlet_logpdf", [0.5, 3, 40, 0.125, 0.125, 0.75]), ("multinomial_logpdf", [3, 0, 9, 0.25, 0.25, 0.5]),
    ("dirichlet_multinomial_logpdf", [3, 0, 9, 0.5, 2, 100]), ("replicate", [2**40, 3, 5, 1]),
    ("labelled", [6, 3, 5, 0.125]), ("unlabelled", [448, 93, 120, 0.5]), ("entropy", [0.5, 2**20]),
    ("kl_divergence", [2, 3, 2.5, 40]), ("beta_cdf", [2.5, 7.25, 0.375]), ("beta_survival", [2**-30, 3, 0.125]),
    ("beta_cdf", [2**20, 3 * 2**20, 0.25]), ("beta_logcdf", [3000, 5, 0.125]), ("binomial_cdf", [240, 1000, 0.25]),
    ("beta_binomial_cdf", [130, 300, 2.5, 4]), ("beta_quantile", [2.5, 7.25, 0.125, 0.1073]),
]

# Inputs that other libraries have got wrong.
REPORTED: list[Case] = [
    ("log_beta", [1e20, 3]), ("log_beta", [2, 1e308]), ("beta_binomial_logpdf", [500, 1000, 5e18, 5e18]),
    ("beta_binomial_logpdf", [33, 67, 2, 2]), ("binomial_logpdf", [3, 1e15, 2e-15]), ("binomial_logpdf", [1, 1, 1]),
    ("multinomial_logpdf", [1000, 1000, 0.5, 0.5]), ("multinomial_logpdf", [489, 0, 511, 0.7, 0, 0.3]),
    ("multinomial_logpdf", [3, 3, 0, 2 / 3, 1 / 3, 0]), ("dirichlet_logpdf", [1, 2, 3, 0, 0.5, 0.5]),
    ("dirichlet_logpdf", [0.5, 0.5, 0.5, 0, 0.5, 0.5]), ("dirichlet_logpdf", [2, 3, 4, 0.33, 0.56, 0.11]),
    ("beta_logpdf", [2.3098496451481823, 0.6268795430096368, 1]), ("beta_logpdf", [0.1, 81, 0]),
    ("beta_cdf", [1e8, 1e8, 0.5]), ("beta_cdf", [10, 1e157, 1e-159]), ("beta_survival", [1, 19, 0.865169]),
    ("beta_quantile", [5, 5, 0.5, 0.5]), ("beta_quantile", [1.14934e9, 1.59161e74, 0.546686, 7.2212663662e-66]),
    ("beta_quantile", [200, 2, 1e-165, 0.145822465]), ("beta_quantile", [1.74, 0.872, 1e-36, 2.27e-21]),
    ("entropy", [2, 1e20]),
]


def log_uniform(least: float, most: float) -> float:
    return math.exp(rng.uniform(math.log(least), math.log(most)))


def shapes(region: str, size: int) -> list[float]:
    if region == "large":
        scale = log_uniform(1e5, 1e15)
        return [scale * log_uniform(0.02, 1) for _ in range(size)]
    values = [log_uniform(0.1, 1e3) for _ in range(size)]
    if region == "lopsided":
        values[0] = log_uniform(1e5, 1e15)
    if region == "tiny":
        values[0] = log_uniform(1e-300, 1e-3) if rng.random() < 0.7 else log_uniform(1e-5, 0.3)
        values[1] = rng.choice([values[1], log_uniform(1e-300, 1e-3)])
    rng.shuffle(values)
    return values


def point_near(alphas: list[float]) -> list[float]:
    """In the bulk of Dirichlet(alphas) or some way into its tails, where terms cancel most."""
    spread = rng.choice([1, 1, 3, 12])
    weights = [max(a, 0.01) * math.exp(rng.gauss(0, spread) / math.sqrt(max(a, 0.3))) for a in alphas]
    return [w / sum(weights) for w in weights]


def cases(region: str) -> Iterator[Case]:
    a, b = shapes(region, 2)
    x = min(point_near([a, b])[0], 1 - 2**-53)
    alphas = shapes(region, rng.choice([3, 5, 10]))
    n = int(log_uniform(1, 1e3) if region in ("ordinary", "tiny") else log_uniform(1, 1e15))
    k = round(n * point_near([n * x + 1, n * (1 - x) + 1])[0])
    point = point_near(alphas)
    counts = [float(round(n * p)) for p in point_near([n * p + 0.1 for p in point])]
    yield "log_beta", [a, b]
    yield "log_beta", alphas
    yield "log_rising_factorial", [a, n]
    yield "log_multinomial_coefficient", counts
    yield "beta_logpdf", [a, b, x]
    yield "binomial_logpdf", [k, n, x]
    yield "beta_binomial_logpdf", [k, n, a, b]
    yield "dirichlet_logpdf", alphas + point
    yield "multinomial_logpdf", counts + point
    yield "dirichlet_multinomial_logpdf", counts + alphas
    seen = int(log_uniform(1, min(n, 1e4) + 1))
    assumed = seen + int(log_uniform(0.5, 1e15 if region == "lopsided" else 1e4))
    for kind in ("replicate", "labelled", "unlabelled"):
        yield kind, [n, seen, assumed, a if region == "tiny" else log_uniform(0.01, 100)]
    for name in ("beta_cdf", "beta_survival", "beta_logcdf"):
        yield name, [a, b, x]
    p = float(exact.beta_cdf(mp.mpf(a), mp.mpf(b), mp.mpf(x)))
    if 1e-300 < p < 1 - 1e-6 and p < 1e6 * min(x, 1 - x) * mp.exp(exact.beta_logpdf(*map(mp.mpf, (a, b, x)))):
        yield "beta_quantile", [a, b, p, x]
    yield "binomial_cdf", [k, n, x]
    if n < 5000:
        yield "beta_binomial_cdf", [k, n, a, b]
    for size in (2, 3):
        first = shapes(region, size)
        nearby = [s + rng.random() * math.sqrt(s) for s in first]
        yield "entropy", first
        yield "kl_divergence", first + rng.choice([nearby, shapes(region, size)])


def row(name: str, region: str, arguments: list[float], digits: int = 20) -> str:
    values = [mp.mpf(float(x)) for x in arguments]
    value = getattr(exact, name)(*values)
    scale = 1 + abs(value) if mp.isfinite(value) else mp.mpf(0)
    if name == "beta_quantile":  # relative, times the conditioning
        a, b, p = values = values[:3]
        scale = max(value, p * max(1, -mp.log(p)) / mp.exp(exact.beta_logpdf(a, b, value)))
    elif name.endswith(("_cdf", "_survival")):  # relative, times max(1, |log P|)
        value = value if value > 1e-300 else mp.mpf(0)
        scale = value * max(1, -mp.log(value)) if value else mp.mpf(1e-280)
    written = " ".join(repr(float(x)).removesuffix(".0") for x in values)
    return f"{name}\t{region}\t{written}\t{mp.nstr(value, digits).replace('+inf', 'inf')}\t{mp.nstr(scale, 3)}\n"


def main() -> None:
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 40
    folder = pathlib.Path(sys.argv[2]) if len(sys.argv) > 2 else pathlib.Path(__file__).parent
    mp.mp.dps = 400
    (folder / "precise.tsv").write_text("".join(row(name, "precise", x, 60) for name, x in PRECISE))
    (folder / "reported.tsv").write_text("".join(row(name, "reported", x) for name, x in REPORTED))
    rows = []
    for region in REGIONS:
        mp.mp.dps = 400 if region == "tiny" else 80
        rows += [row(name, region, x) for _ in range(rounds) for name, x in cases(region)]
    (folder / "grid.tsv").write_text("".join(sorted(rows)))


if __name__ == "__main__":
    main()
