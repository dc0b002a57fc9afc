// The formulas over coins: one coin with its two cells in two lanes, or several with a coin in each lane.

CONJUGATE_INLINE vec two_cells(double of_successes, double of_failures) {
    vec cells = splat(of_successes);
    cells[1] = of_failures;
    return cells;
}

CONJUGATE_INLINE scalar_sum sum_of_two_cells(const tracked<vec>& terms) {
    return {terms.value[0] + terms.value[1], terms.magnitude[0] + terms.magnitude[1]};
}

/// log_beta_of in gamma/log_beta.hpp. Each of three lanes takes a log and a remainder.
inline double log_beta_of(lanes_tag, double a, double b) {
    const double both = a + b + 1;
    const double above = two_pi_over_e_squared * ((a + 1) * (b + 1)) * ((a + b) * (a + b));
    const double below = both * ((a * b) * (a * b));
    const auto term = [=](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const auto load = [at](double of_a, double of_b, double of_both) CONJUGATE_INLINE_LAMBDA {
            return at.load(std::array{of_a, of_b, of_both, of_both}, 0);
        };
        const vec logs = half_log(load(both, both, below), load(a + 1, b + 1, above), load(b, a, below - above));
        return tracked<vec>(multiply_add(load(-2 * a, -2 * b, 1), logs, stirling_remainder(load(a + 1, b + 1, both))));
    };
    return sum_over_cells<whole_term::subtracted>(2, term).value;
}

/// beta_density::log_at_mean in densities/beta_density.hpp. With S = a + b and g(x) = x log(1 + 1/x) + delta(x + 1), it
/// is g(S) - g(a) - g(b) + 1 + log(S^2 (S + 1) / (2 pi (a + 1) (b + 1))) / 2. Each of those logs has a lane.
inline double log_beta_at_mean(lanes_tag, double a, double b) {
    const double both = a + b;
    const double above = both * both * (both + 1);
    const double below = two_pi_over_e_squared * ((a + 1) * (b + 1));
    const auto term = [=](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const auto load = [at](const std::array<double, 4>& values)
                              CONJUGATE_INLINE_LAMBDA { return at.load(values, 0); };
        const vec logs =
            half_log(load({both + 1, a + 1, b + 1, above}), load({both, a, b, below}), load({1, 1, 1, above - below}));
        const vec remainders = load({1, -1, -1, 0}) * stirling_remainder(load({both + 1, a + 1, b + 1, 1}));
        return tracked<vec>(multiply_add(load({2 * both, -2 * a, -2 * b, 1}), logs, remainders));
    };
    return sum_over_cells<whole_term::none>(4, term).value;
}

/// log_saddle_pair in gamma/deviance.hpp, at the point (x, y).
template <saddle Kind>
scalar_sum log_saddle_pair(lanes_tag, double s, double f, double total, double x, double y, double residual) {
    return sum_of_two_cells(log_saddle<Kind>(two_cells(s, f), total * two_cells(x, y), two_cells(residual, -residual)));
}

/// A Beta's log-density at x, less that at its mean.
inline scalar_sum log_beta_over_mean(lanes_tag, double a, double b, scalar_total total, double x) {
    const vec residual = splat(total).residual(splat(a), splat(x)) * two_cells(1, -1);
    constexpr double least_large_shape = 200; // below it, too many points leave the bulk for the CPU to guess this test
    const double least = detail::smaller(a, b);
    if (least >= least_large_shape && 3 * detail::abs(residual[0]) < least)
        return sum_of_two_cells(log_saddle_in_bulk(two_cells(a, b), residual));
    return sum_of_two_cells(log_saddle<saddle::density>(two_cells(a, b), total.hi * two_cells(x, 1 - x), residual));
}

/// log_heterogeneity in compare/heterogeneity.hpp, for `size` groups from `group` on, whose sum is `pooled`. At any
/// rate p, a group's evidence over its likelihood is the prior's density over its posterior's. At the pooled rate those
/// do not cancel even where the groups are alike. `log_prior` is the prior's log-density at p.
template <class Iterator, class Trials>
scalar_sum log_heterogeneity(lanes_tag, Iterator group, std::size_t size, const Trials& pooled, double alpha,
                             double beta, double p, scalar_sum log_prior) {
    return sum_over_cells<whole_term::subtracted>(size, [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        vec s = splat(static_cast<double>(pooled.successes()));
        vec f = splat(static_cast<double>(pooled.failures()));
#pragma GCC unroll 4
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            if (at.first + lane >= size) break;
            const Trials& next = *group;
            s[lane] = static_cast<double>(next.successes());
            f[lane] = static_cast<double>(next.failures());
            ++group;
        }
        const compensated<vec> a = compensated<vec>{splat(alpha), vec{}} + s;
        const compensated<vec> b = compensated<vec>{splat(beta), vec{}} + f;
        const compensated<vec> total = compensated<vec>{a.hi, a.lo + b.lo} + b.hi;
        const vec residual = total.residual(a.hi, splat(p)) + a.lo;
        const tracked<vec> at_mean =
            tracked<vec>(half_log(total.hi * total.hi * total.hi, 2 * std::numbers::pi * a.hi * b.hi)) +
            stirling_remainder_of_shape(total.hi) - stirling_remainder_of_shape(a.hi) -
            stirling_remainder_of_shape(b.hi);
        const tracked<vec> log_posterior = at_mean + log_saddle<saddle::density>(a.hi, total.hi * p, residual) +
                                           log_saddle<saddle::density>(b.hi, total.hi * (1 - p), -residual);
        return where_positive(s + f, tracked<vec>(splat(log_prior.value), splat(log_prior.magnitude)) - log_posterior,
                              vec{});
    });
}
