// The functions of gamma/ without branches, for arguments within the lanes' bounds. The scalar forms are kept for other
// number types and for the whole range of doubles.

/// delta(x), for 1 <= x <= 1e18.
CONJUGATE_INLINE vec stirling_remainder(vec x) {
    return horner<vec>(stirling_numerator, x * x) / (x * horner<vec>(stirling_denominator, x * x));
}

/// a log(A/S) + delta(A): the part of log_beta_of in gamma/log_beta.hpp that belongs to a.
CONJUGATE_INLINE vec log_beta_part(vec a, vec b) {
    return multiply_add(-2 * a, half_log_growth(b, a + 1), stirling_remainder(a + 1));
}

/// log_saddle of gamma/deviance.hpp, where residual = x - m and both are positive.
template <saddle Kind> CONJUGATE_INLINE tracked<vec> log_saddle(vec x, vec m, vec residual) {
    const auto by_series = 3 * abs(x - m) <= x + m;
    const bits power = by_series ? bits{} : nearest_power(x, m);
    const vec scaled = times_power(m, power);
    const vec v = (by_series ? residual : x - scaled) / (x + scaled);
    const vec tail = 2 * v * (v * v) * polynomial(atanh_tail_to_third, v * v);
    const vec log_ratio = multiply_add(exponent_of(power), splat(std::numbers::ln2), 2 * v + tail);
    const vec deviance = multiply_add(x, tail, residual * v);
    const vec from_series = Kind == saddle::mass ? -deviance : log_ratio - deviance;
    const vec value = by_series ? from_series : multiply_add(power_deficit<Kind> - x, log_ratio, residual);
    return {value, abs(value) + (by_series ? vec{} : 2 * abs(residual))};
}

/// log_labelled_ratio of gamma/labelled_ratio.hpp, for u >= 1. `constant` is delta(u + n) - delta(u).
CONJUGATE_INLINE vec log_labelled_ratio(vec u, vec n, vec d, vec constant) {
    const vec all = u + n + d;
    const vec halves =
        (u - 0.5) * half_log_growth(n * d, u * all) - d * half_log_growth(n, u + d) - n * half_log_growth(d, u + n);
    return 2 * halves + (stirling_remainder(u + d) - stirling_remainder(all) + constant);
}
