"""The library's functions from their textbook formulas, at a precision where cancellation does not matter."""
from typing import Any, Sequence

import mpmath as mp

Number = Any  # mpmath has no type stubs


def halves(values: Sequence[Number]) -> tuple[Sequence[Number], Sequence[Number]]:
    return values[: len(values) // 2], values[len(values) // 2:]


def times_log(power: Number, x: Number) -> Number:
    return power * mp.log(x) if power else mp.mpf(0)


def log_beta(*alphas: Number) -> Number:
    return sum(map(mp.loggamma, alphas)) - mp.loggamma(sum(alphas))


def log_rising_factorial(x: Number, n: Number) -> Number:
    return mp.loggamma(x + n) - mp.loggamma(x)


def log_multinomial_coefficient(*counts: Number) -> Number:
    return mp.loggamma(sum(counts) + 1) - sum(mp.loggamma(c + 1) for c in counts)


def dirichlet_logpdf(*alphas_and_point: Number) -> Number:
    alphas, point = halves(alphas_and_point)
    return sum(times_log(a - 1, x / sum(point)) for a, x in zip(alphas, point)) - log_beta(*alphas)


def multinomial_logpdf(*counts_and_chances: Number) -> Number:
    counts, chances = halves(counts_and_chances)
    return log_multinomial_coefficient(*counts) + sum(times_log(c, p / sum(chances)) for c, p in zip(counts, chances))


def dirichlet_multinomial_logpdf(*counts_and_alphas: Number) -> Number:
    counts, alphas = halves(counts_and_alphas)
    after = [c + a for c, a in zip(counts, alphas)]
    return log_multinomial_coefficient(*counts) + log_beta(*after) - log_beta(*alphas)


def beta_logpdf(a: Number, b: Number, x: Number) -> Number:
    return dirichlet_logpdf(a, b, x, 1 - x)


def binomial_logpdf(k: Number, n: Number, p: Number) -> Number:
    return multinomial_logpdf(k, n - k, p, 1 - p)


def beta_binomial_logpdf(k: Number, n: Number, a: Number, b: Number) -> Number:
    return dirichlet_multinomial_logpdf(k, n - k, a, b)


def replicate(n: Number, k: Number, assumed: Number, alpha: Number) -> Number:
    return log_rising_factorial(n + k * alpha, n) - log_rising_factorial(n + assumed * alpha, n)


def labelled(n: Number, k: Number, assumed: Number, alpha: Number) -> Number:
    return log_rising_factorial(k * alpha, n) - log_rising_factorial(assumed * alpha, n)


def unlabelled(n: Number, k: Number, assumed: Number, alpha: Number) -> Number:
    return log_multinomial_coefficient(k, assumed - k) + labelled(n, k, assumed, alpha)


def entropy(*alphas: Number) -> Number:
    return log_beta(*alphas) - sum((a - 1) * (mp.digamma(a) - mp.digamma(sum(alphas))) for a in alphas)


def kl_divergence(*both: Number) -> Number:
    p, q = halves(both)
    return log_beta(*q) - log_beta(*p) + sum((a - b) * (mp.digamma(a) - mp.digamma(sum(p))) for a, b in zip(p, q))


def near_tail(a: Number, b: Number, x: Number) -> Number:
    """I_x(a, b) for x at or below the bulk: by the hypergeometric series, or where that is slow by quadrature."""
    front = mp.exp(a * mp.log(x) + b * mp.log(1 - x) - log_beta(a, b))
    if a < 2000:
        total, term, n = mp.mpf(0), mp.mpf(1), 0
        while term > total * mp.eps:
            total, term, n = total + term, term * (a + b + n) * x / (a + 1 + n), n + 1
        return front * total / a
    with mp.workdps(90):
        scale = 1 / (abs(a - (a + b) * x) + mp.sqrt((a + b) * x * (1 - x)))

        def density(u: Number) -> Number:  # of logit x, u scales below it, over its value there
            return mp.exp(-a * u * scale - (a + b) * mp.log1p(x * mp.expm1(-u * scale)))

        breaks = [0, 1]
        while density(breaks[-1]) > 1e-70:
            breaks.append(2 * breaks[-1])
        with mp.workdps(70):
            area = mp.quad(density, breaks, method="gauss-legendre")
    return front * scale * area


def beta_cdf(a: Number, b: Number, x: Number) -> Number:
    return near_tail(a, b, x) if x * (a + b + 2) < a + 1 else 1 - near_tail(b, a, 1 - x)


def beta_survival(a: Number, b: Number, x: Number) -> Number:
    return beta_cdf(b, a, 1 - x)


def beta_logcdf(a: Number, b: Number, x: Number) -> Number:
    return mp.log(beta_cdf(a, b, x))


def binomial_cdf(k: Number, n: Number, p: Number) -> Number:
    return beta_survival(k + 1, n - k, p) if k < n else mp.mpf(1)


def beta_binomial_cdf(k: Number, n: Number, a: Number, b: Number) -> Number:
    total, mass = mp.mpf(0), mp.exp(beta_binomial_logpdf(mp.mpf(0), n, a, b))
    for j in range(int(k)):
        total, mass = total + mass, mass * (n - j) * (j + a) / ((j + 1) * (n - j - 1 + b))
    return total + mass


def beta_quantile(a: Number, b: Number, p: Number, near: Number) -> Number:
    """By Newton's method from a point that is already right to many digits."""
    for _ in range(6):
        near -= (beta_cdf(a, b, near) - p) / mp.exp(beta_logpdf(a, b, near))
    return near
