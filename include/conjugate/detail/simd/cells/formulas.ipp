// The formulas over a die's cells, with a cell in each lane. Each names its twin, which serves every other number type
// and the whole range of doubles. Below, A is the sum of the shapes and n that of the counts.

using scalar_sum = detail::tracked<double>;
using scalar_total = detail::compensated<double>;

CONJUGATE_INLINE compensated<vec> splat(const scalar_total& x) { return {splat(x.hi), splat(x.lo)}; }

/// tracked_log_multivariate_beta in gamma/log_beta.hpp. A cell has (alpha - 1/2) log(alpha / A) + delta(alpha), and
/// log(2 pi / A) / 2.
template <class Shapes> scalar_sum log_multivariate_beta(lanes_tag, const Shapes& alphas, scalar_total total) {
    const vec half_log_scale = half_log(splat(2 * std::numbers::pi), splat(total.hi));
    return sum_over_cells<whole_term::subtracted>(alphas.size(), [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const bounded alpha(at.load(alphas, total.hi));
        const vec others = at.others(total, alpha.value);
        const tracked<vec> power((1 - 2 * alpha.value) * half_log_growth(others, alpha.value));
        return alpha.guard(power + stirling_remainder_of_shape(alpha.value) + half_log_scale);
    });
}

/// log_arrangements_by_cell in gamma/factorials.hpp. A count has (c + 1/2) log(n / c) - delta(c) - log(2 pi n) / 2.
template <class Cells> scalar_sum log_arrangements(lanes_tag, const Cells& cells, double n) {
    const vec half_log_scale = half_log(splat(2 * std::numbers::pi * n), splat(1));
    const auto size = static_cast<std::size_t>(std::ranges::size(cells));
    return sum_over_cells<whole_term::subtracted>(size, [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const vec cell = at.load(cells, n);
        const vec c = larger(cell, splat(1));
        const tracked<vec> power((2 * c + 1) * half_log_growth(n - c, c));
        return where_positive(cell, power - (stirling_remainder(c) + half_log_scale), vec{});
    });
}

/// log_sequence_mass in densities/evidence.hpp. With x = alpha + c and X = A + n, a count has
///   c log(x / X) + (alpha - 1/2) log((x / X) / (alpha / A)) - log(X / A) / 2 + delta(x) - delta(alpha).
template <class Cells, class Shapes>
scalar_sum log_sequence_mass(lanes_tag, const Cells& cells, double n, const Shapes& alphas, scalar_total total) {
    const vec log_of_growth = 2 * half_log_growth(splat(n), splat(total.hi));
    return sum_over_cells<whole_term::subtracted>(alphas.size(), [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const bounded shape(at.load(alphas, total.hi));
        const vec alpha = shape.value;
        const vec cell = at.load(cells, n);
        const tracked<vec> if_unseen(-alpha * log_of_growth);
        if (alphas.size() > lanes && !any_lane(cell > 0)) return shape.guard(if_unseen);

        const vec c = larger(cell, splat(1));
        const vec x = alpha + c;
        const vec other_shapes = at.others(total, alpha);
        const vec of_draws = -2 * c * half_log_growth(other_shapes + (n - c), x);
        const vec of_shape =
            (2 * alpha - 1) * half_log(x * total.hi, alpha * (total.hi + n), c * other_shapes - alpha * (n - c));
        const vec remainders = stirling_remainder(x) - stirling_remainder_of_shape(alpha);
        const tracked<vec> if_seen = tracked<vec>(of_draws) + of_shape + (remainders - log_of_growth / 2);
        return shape.guard(where_positive(cell, if_seen, if_unseen));
    });
}

/// log_compound_mass in densities/cell_densities.hpp.
template <class Cells, class Shapes>
scalar_sum log_compound_mass(lanes_tag, const Cells& cells, double n, const Shapes& alphas, scalar_total total) {
    const vec log_of_growth = 2 * half_log_growth(splat(n), splat(total.hi));
    const compound_row row(splat(n), splat(total));
    return sum_over_cells<whole_term::subtracted>(alphas.size(), [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const bounded shape(at.load(alphas, total.hi));
        const vec cell = at.load(cells, n);
        const tracked<vec> if_unseen(-shape.value * log_of_growth);
        if (alphas.size() > lanes && !any_lane(cell > 0)) return shape.guard(if_unseen);

        const vec c = larger(cell, splat(1));
        const tracked<vec> if_seen =
            row.saddle_terms(shape.value, c) +
            log_reduced_compound_coefficient(shape.value, c, stirling_remainder_of_shape(shape.value));
        return shape.guard(where_positive(cell, if_seen, if_unseen));
    });
}

/// log_multinomial_mass in densities/cell_densities.hpp.
template <class Cells, class Weights>
scalar_sum log_multinomial_mass(lanes_tag, const Cells& cells, double n, const Weights& weights, scalar_total total) {
    const compensated<vec> scale = compensated<vec>{splat(n), vec{}} / splat(total);
    const auto size = static_cast<std::size_t>(std::ranges::size(weights));
    return sum_over_cells<whole_term::subtracted>(size, [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const bounded weight(at.load(weights, total.hi));
        const vec cell = at.load(cells, n);
        const vec c = larger(cell, splat(1));
        const vec expected = scale.hi * weight.value;
        const vec log_reduced_factorial = half_log(2 * std::numbers::pi * c, splat(1)) + stirling_remainder(c);
        const tracked<vec> if_seen =
            log_saddle<saddle::mass>(c, expected, scale.residual(c, weight.value)) - log_reduced_factorial;
        return weight.guard(where_positive(cell, if_seen, -expected));
    });
}

/// log_dirichlet_over_mean in densities/cell_densities.hpp. It declines a point that is not plainly on the simplex.
template <class Shapes, class Point>
scalar_sum log_dirichlet_over_mean(lanes_tag, const Shapes& alphas, scalar_total total, const Point& point) {
    const double excess = excess_over_one(point);
    if (!(detail::abs(excess) < plain_unit_sum_error)) return {0, infinity<double>()};
    const compensated<vec> scale =
        splat(scalar_total{total.hi, total.lo - total.hi * excess * (1 - excess)}); // A / (1 + excess)
    return sum_over_cells<whole_term::none>(alphas.size(), [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const bounded alpha(at.load(alphas, total.hi));
        const bounded x(smaller(at.load(point, 1), splat(2))); // past that, another is negative
        return x.guard(alpha.guard(
            log_saddle<saddle::density>(alpha.value, scale.value() * x.value, scale.residual(alpha.value, x.value))));
    });
}

/// log_dirichlet_at_mean in densities/cell_densities.hpp. A cell has log(A^2 / (2 pi alpha)) / 2 - delta(alpha).
template <class Shapes> scalar_sum log_dirichlet_at_mean(lanes_tag, const Shapes& alphas, double total) {
    return sum_over_cells<whole_term::subtracted>(alphas.size(), [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const bounded alpha(at.load(alphas, total));
        const tracked<vec> root(half_log(splat(total * total), 2 * std::numbers::pi * alpha.value));
        return alpha.guard(root - stirling_remainder_of_shape(alpha.value));
    });
}

/// tracked_dirichlet_entropy in densities/information.hpp: minus the log-density at the mean, plus
/// (alpha - 1) (e(alpha) - e(A)) for each cell.
template <class Shapes> scalar_sum dirichlet_entropy(lanes_tag, const Shapes& alphas, double total) {
    const vec of_total = digamma_remainder(splat(total));
    return sum_over_cells<whole_term::subtracted>(alphas.size(), [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const bounded shape(at.load(alphas, total));
        const vec alpha = shape.value;
        const tracked<vec> root(half_log(2 * std::numbers::pi * alpha, splat(total * total)));
        const tracked<vec> digammas = tracked<vec>((alpha - 1) * digamma_remainder(alpha)) - (alpha - 1) * of_total;
        return shape.guard(root + stirling_remainder_of_shape(alpha) + digammas);
    });
}

/// tracked_dirichlet_divergence in densities/information.hpp.
template <class Shapes>
scalar_sum dirichlet_divergence(lanes_tag, const Shapes& alphas, scalar_total alpha_total, const Shapes& betas,
                                scalar_total beta_total) {
    const compensated<vec> scale = splat(beta_total) / splat(alpha_total);
    const vec of_total = digamma_remainder(splat(alpha_total.hi));
    return sum_over_cells<whole_term::subtracted>(alphas.size(), [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const bounded first(at.load(alphas, alpha_total.hi));
        const bounded second(at.load(betas, beta_total.hi));
        const vec alpha = first.value;
        const vec beta = second.value;
        const tracked<vec> deviance = -log_saddle<saddle::mass>(beta, scale.hi * alpha, scale.residual(beta, alpha));
        const tracked<vec> gammas = tracked<vec>(half_log(alpha, beta)) + stirling_remainder_of_shape(beta) -
                                    stirling_remainder_of_shape(alpha);
        const tracked<vec> digammas =
            tracked<vec>((beta - alpha) * digamma_remainder(alpha)) - (beta - alpha) * of_total;
        return first.guard(second.guard(deviance + gammas + digammas));
    });
}

/// log_sequence_chance in densities/information.hpp.
template <class Counts, class Weights>
scalar_sum log_sequence_chance(lanes_tag, const Counts& counts, const Weights& weights, scalar_total total) {
    return sum_over_cells<whole_term::none>(weights.size(), [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const bounded weight(at.load(weights, total.hi));
        const vec c = at.load(counts, 0);
        const vec others = at.others(total, weight.value);
        return where_positive(c, weight.guard(-2 * c * half_log_growth(others, weight.value)), vec{});
    });
}

/// categorical_divergence in densities/information.hpp, times the sum of the ps.
template <class Weights>
scalar_sum categorical_divergence(lanes_tag, const Weights& ps, scalar_total p_total, const Weights& qs,
                                  scalar_total q_total) {
    const compensated<vec> scale = splat(p_total) / splat(q_total);
    return sum_over_cells<whole_term::none>(ps.size(), [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const bounded p(at.load(ps, 1));
        const bounded q(at.load(qs, 1));
        return p.guard(
            q.guard(-log_saddle<saddle::mass>(p.value, scale.hi * q.value, scale.residual(p.value, q.value))));
    });
}
