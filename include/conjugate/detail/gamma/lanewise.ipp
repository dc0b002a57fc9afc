// The functions of this folder lane by lane, for arguments within the lanes' bounds. The general forms serve other
// number types and the whole range of doubles. This is included once for each vector type, after simd/lanewise.ipp.

/// Whether to take the short asymptotic series. One lane can branch to it, while a vector would need both forms.
CONJUGATE_INLINE bool suits_short_series(vec x) { return lanes == 1 && !any_lane(x < least_for_short_series); }

/// delta(x), for 1 <= x <= 1e18.
CONJUGATE_INLINE vec stirling_remainder(vec x) {
    if (suits_short_series(x)) return 1 / x * polynomial(short_stirling_series, 1 / x * (1 / x));
    // One lane is held up by the length of a chain of steps, and a vector by their number.
    if (lanes == 1) return polynomial(stirling_numerator, x * x) / (x * polynomial(stirling_denominator, x * x));
    return horner<vec>(stirling_numerator, x * x) / (x * horner<vec>(stirling_denominator, x * x));
}

/// delta(x), for any positive x: below 1 it is delta(x + 1) + (x + 1/2) log(1 + 1/x) - 1.
CONJUGATE_INLINE vec stirling_remainder_of_shape(vec x) {
    const vec remainder = stirling_remainder(x < 1 ? x + 1 : x);
    if (!any_lane(x < 1)) return remainder;
    return x < 1 ? remainder + multiply_add(2 * x + 1, half_log(x + 1, x), splat(-1)) : remainder;
}

/// a log(A/S) + delta(A): the part of log_beta_of in gamma/log_beta.hpp that belongs to a.
CONJUGATE_INLINE vec log_beta_part(vec a, vec b) {
    return multiply_add(-2 * a, half_log_growth(b, a + 1), stirling_remainder(a + 1));
}

/// The log of a Beta's density at its mean, with a pair of shapes in each lane. `both` is their sum.
CONJUGATE_INLINE tracked<vec> log_beta_at_mean(vec a, vec b, vec both) {
    return tracked<vec>(half_log(both * both * both, 2 * std::numbers::pi * a * b)) +
           stirling_remainder_of_shape(both) - stirling_remainder_of_shape(a) - stirling_remainder_of_shape(b);
}

/// log_saddle of gamma/deviance.hpp, where residual = x - m and both are positive.
template <saddle Kind> CONJUGATE_INLINE tracked<vec> log_saddle(vec x, vec m, vec residual) {
    const auto by_series = 3 * abs(x - m) <= x + m;
    if (lanes == 1 && !any_lane(by_series)) {
        const vec value = multiply_add(2 * (power_deficit<Kind> - x), half_log(x, m), residual);
        return {value, abs(value) + 2 * abs(residual)};
    }
    const bits power = by_series ? bits{} : nearest_power(x, m);
    const vec scaled = times_power(m, power);
    const vec v = (by_series ? residual : x - scaled) / (x + scaled);
    const vec tail = 2 * v * (v * v) * polynomial(atanh_tail_to_third, v * v);
    const vec log_ratio = multiply_add(exponent_of(power), splat(std::numbers::ln2), 2 * v + tail);
    const vec deviance = multiply_add(x, tail, residual * v);
    const vec from_series = Kind == saddle::mass ? -deviance : log_ratio - deviance;
    const vec from_log = multiply_add(power_deficit<Kind> - x, log_ratio, residual);
    const vec value = by_series ? from_series : from_log;
    return {value, abs(value) + (by_series ? vec{} : 2 * abs(residual))};
}

/// log_saddle of a density, for |residual| <= x / 3. That keeps v within 1/5, and needs no reduction of the log.
CONJUGATE_INLINE vec log_saddle_in_bulk(vec x, vec residual) {
    const vec v = residual / (2 * x - residual);
    return multiply_add(v * (v * v) * (2 - 2 * x), small_atanh_tail(v * v), v * (2 - residual));
}

/// log_labelled_ratio of gamma/labelled_ratio.hpp, for u >= 1. `constant` is delta(u + n) - delta(u).
CONJUGATE_INLINE vec log_labelled_ratio(vec u, vec n, vec d, vec constant) {
    const vec all = u + n + d;
    const vec halves =
        (u - 0.5) * half_log_growth(n * d, u * all) - d * half_log_growth(n, u + d) - n * half_log_growth(d, u + n);
    return 2 * halves + (stirling_remainder(u + d) - stirling_remainder(all) + constant);
}

/// What add_reduced_compound_coefficient adds in densities/cell_densities.hpp, for c >= 1.
CONJUGATE_INLINE tracked<vec> log_reduced_compound_coefficient(vec alpha, vec c) {
    const vec root = half_log(alpha, 2 * std::numbers::pi * c * (alpha + c));
    return root + (stirling_remainder(alpha + c) - stirling_remainder(c) - stirling_remainder_of_shape(alpha));
}

/// What the cells of one Dirichlet-multinomial row share; see log_compound_mass in densities/cell_densities.hpp.
struct compound_row {
    vec n;
    vec total;
    vec grand_total;
    compensated<vec> data_share;

    CONJUGATE_INLINE compound_row(vec draws, const compensated<vec>& shapes)
        : n(draws), total(shapes.hi), grand_total(shapes.hi + draws),
          data_share(compensated<vec>{draws} / (shapes + draws)) {}

    /// Those of a cell's count and of its shape, for c >= 1.
    [[nodiscard]] CONJUGATE_INLINE tracked<vec> saddle_terms(vec alpha, vec c) const {
        const compensated<vec> pooled = compensated<vec>{alpha} + c;
        const vec residual = data_share.residual(c, pooled.hi) - data_share.hi * pooled.lo;
        const vec p = pooled.hi / grand_total;
        return log_saddle<saddle::mass>(c, n * p, residual) + log_saddle<saddle::mass>(alpha, total * p, -residual);
    }
};
