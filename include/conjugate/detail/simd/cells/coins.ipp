// A formula over several coins, with a coin in each lane.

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
