// The Bayes factor of a die for each group against one shared die.
#pragma once

#include <conjugate/detail/densities/evidence.hpp>
#include <conjugate/detail/rows/packed_row.hpp>

namespace conjugate::detail {

/// Even two small groups cancel more than one density may. Terms this many times 1 + |result| err by under 1e-13.
inline constexpr double tolerated_cancellation_between_groups = 256;

inline std::optional<double> unless_cancelled_between_groups(const tracked<double>& sum) {
    if (sum.magnitude > sum.tolerated(tolerated_cancellation_between_groups / 2)) return std::nullopt;
    return sum.value;
}

/// The rows' sequence evidences over that of their sum. They do not cancel where the rows differ plainly, or are small.
template <class Shapes, class Cells>
tracked<double> log_heterogeneity_by_evidences(const Shapes& alphas, Cells cells, std::size_t rows,
                                               const std::vector<std::int64_t>& pooled, std::int64_t n) {
    const compensated<double> total_shape = exact_sum<double>(alphas);
    log_sum<double> sum;
    sum.add(-log_sequence_mass(pooled, n, alphas, total_shape));
    packed_row<double> row;
    for (std::size_t i = 0; i < rows; ++i) {
        row.pack(cells, i, alphas, total_shape);
        sum.add(log_sequence_mass(row.cells, row_total(row.cells), row.weights, total_shape));
    }
    return sum.total();
}

/// A shape far above n^2 gives both hypotheses the same power of itself. So it can be lowered to where its quotients
/// keep all their digits.
template <class Real, class Shapes> std::vector<Real> without_vast_shapes(const Shapes& alphas, std::int64_t n) {
    const Real root = (to<Real>(n) + 1) / epsilon<Real>();
    const auto lowered = [&](std::size_t j) { return smaller<Real>(to<Real>(alphas[j]), root * root); };
    return tabulate<Real>(alphas.size(), lowered);
}

/// For any rows. Their evidences grow with n and may cancel, so each is then taken relative to its likelihood at the
/// pooled proportions, which is the same in both hypotheses.
template <class Real, class Shapes, class Cells>
Real log_heterogeneity(const char* function, const Shapes& alphas, Cells cells, std::size_t rows) {
    std::vector<std::int64_t> pooled(alphas.size());
    std::int64_t n = 0;
    for (std::size_t i = 0; i < rows; ++i) {
        n = checked_sum(function, n, row_total(cells.row(i)));
        for_each_nonzero(cells, i, [&](std::size_t j, auto cell) { pooled[j] += static_cast<std::int64_t>(cell); });
    }
    if constexpr (std::same_as<Real, double>) {
        const auto quick =
            unless_cancelled_between_groups(log_heterogeneity_by_evidences(alphas, cells, rows, pooled, n));
        if (quick) return *quick;
    }
    const std::vector<Real> shapes = without_vast_shapes<Real>(alphas, n);
    const auto formula = [&]<class T>(T) {
        const compensated<T> total_shape = exact_sum<T>(shapes);
        log_sum<T> sum;
        sum.add(log_multinomial_mass<T>(pooled, n, pooled) - log_compound_mass<T>(pooled, n, shapes));
        packed_row<T> row;
        for (std::size_t i = 0; i < rows; ++i) {
            row.pack(cells, i, shapes, total_shape);
            const tracked<T> evidence = log_compound_mass<T>(row.cells, row_total(row.cells), row.weights);
            row.pack(cells, i, pooled, {to<T>(n)});
            sum.add(evidence - log_multinomial_mass<T>(row.cells, row_total(row.cells), row.weights));
        }
        return sum.total();
    };
    return accurately<Real>(formula, n, tolerated_cancellation_between_groups);
}

CONJUGATE_BEGIN_CELL_TARGET
namespace across_cells {

/// The log Bayes factor for `size` coins from `group` on, one in each lane, whose sum is `pooled`. By Bayes's rule, at
/// any rate p a group's evidence over its likelihood is the prior's density over its posterior's. At the pooled rate
/// those do not cancel, even where the groups are alike. `log_prior` is the prior's log-density at p.
template <class Iterator, class Trials>
tracked_double log_heterogeneity(Iterator group, std::size_t size, const Trials& pooled, double alpha, double beta,
                                 double p, tracked_double log_prior) {
    return sum_over_cells<whole_term::subtracted>(size, [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        vec s = splat(static_cast<double>(pooled.successes()));
        vec f = splat(static_cast<double>(pooled.failures()));
        CONJUGATE_UNROLL(8)
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            if (at.first + lane >= size) break;
            const Trials& next = *group;
            set_lane(s, lane, static_cast<double>(next.successes()));
            set_lane(f, lane, static_cast<double>(next.failures()));
            ++group;
        }
        const compensated<vec> a = compensated<vec>{splat(alpha)} + s;
        const compensated<vec> b = compensated<vec>{splat(beta)} + f;
        const compensated<vec> total = compensated<vec>{a.hi, a.lo + b.lo} + b.hi;
        const vec residual = total.residual(a.hi, splat(p)) + a.lo;
        const tracked<vec> log_posterior = log_beta_at_mean(a.hi, b.hi, total.hi) +
                                           log_saddle<saddle::density>(a.hi, total.hi * p, residual) +
                                           log_saddle<saddle::density>(b.hi, total.hi * (1 - p), -residual);
        return where_positive(s + f, tracked<vec>(splat(log_prior.value), splat(log_prior.magnitude)) - log_posterior,
                              vec{});
    });
}

} // namespace across_cells
CONJUGATE_END_CELL_TARGET

/// For coins: in lanes where that can be trusted, and otherwise as for any rows.
template <class Real, class Groups>
Real log_heterogeneity_of_coins(const char* function, const fixed_beta<Real>& prior, const Groups& groups) {
    if constexpr (has_lane_form<Real>) {
        trials pooled;
        std::size_t size = 0;
        for (const trials& group : groups) {
            checked_sum(function, pooled.total(), group.total());
            pooled += group;
            ++size;
        }
        const auto n = to<double>(pooled.total());
        if (suit_cell_lanes(smaller(prior.a, prior.b), prior.total.hi + n)) {
            const double p = (to<double>(pooled.successes()) + 1) / (n + 2);
            const auto quick = unless_cancelled_between_groups(across_cells::log_heterogeneity(
                std::ranges::begin(groups), size, pooled, prior.a, prior.b, p, log_beta_density(prior, p)));
            if (quick) return *quick;
        }
    }
    const std::vector<trials> rows = copy_of(groups);
    return log_heterogeneity<Real>(function, prior.shapes(), group_cells{rows.data()}, rows.size());
}

} // namespace conjugate::detail
