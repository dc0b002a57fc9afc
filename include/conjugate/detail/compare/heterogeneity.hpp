// The Bayes factor of a die for each group against one shared die.
#pragma once

#include <conjugate/detail/densities/evidence.hpp>
#include <conjugate/detail/rows/packed_row.hpp>
#include <conjugate/detail/rows/tables.hpp>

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
        if constexpr (sparse_layout<Cells>) {
            row.pack(cells, i, alphas, total_shape);
            sum.add(log_sequence_mass(row.cells, row.total, row.weights, total_shape));
        } else {
            sum.add(log_sequence_mass(cells.row(i), row_total(cells.row(i)), alphas, total_shape));
        }
    }
    return sum.total();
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
    const auto formula = [&]<class T>(T) {
        const compensated<T> total_shape = exact_sum<T>(alphas);
        log_sum<T> sum;
        sum.add(log_multinomial_mass<T>(pooled, n, pooled) - log_compound_mass<T>(pooled, n, alphas));
        packed_row<T> row;
        for (std::size_t i = 0; i < rows; ++i) {
            row.pack(cells, i, alphas, total_shape);
            const tracked<T> evidence = log_compound_mass<T>(row.cells, row.total, row.weights);
            row.pack(cells, i, pooled, {to<T>(n)});
            sum.add(evidence - log_multinomial_mass<T>(row.cells, row.total, row.weights));
        }
        return sum.total();
    };
    return accurately<Real>(formula, n, tolerated_cancellation_between_groups);
}

/// For coins. At any rate p, a group's evidence over its likelihood is the prior's density over its posterior's. At the
/// pooled rate those do not cancel even where the groups are alike. `pooled` is their sum, whose counts must be exact.
template <class Groups>
tracked<double> log_heterogeneity_by_densities(const beta_density<double>& prior, const Groups& groups,
                                               const trials& pooled) {
    const double p = (to<double>(pooled.successes()) + 1) / (to<double>(pooled.total()) + 2);
    const tracked<double> of_prior = prior.log_at_mean() + prior.log_over_mean(p);
    const auto relative_evidence = [&](const trials& data) {
        const auto a = compensated<double>{prior.a} + to<double>(data.successes());
        const auto b = compensated<double>{prior.b} + to<double>(data.failures());
        const beta_density<double> after(a.hi, b.hi);
        // Rounding a shape moves the log-density by about an epsilon of the residual.
        const double rounding = a.lo == 0 && b.lo == 0 ? 0 : abs(a.hi - after.total.hi * p);
        return of_prior - (after.log_at_mean() + after.log_over_mean(p)) + tracked<double>(0, rounding);
    };
    const tracked<double> of_pooled = relative_evidence(pooled);
    compensated<double> sum{-of_pooled.value};
    double magnitude = of_pooled.magnitude;
    for (const trials& group : groups) {
        const tracked<double> term = relative_evidence(group);
        sum += term.value;
        magnitude += term.magnitude;
    }
    return {sum.value(), magnitude};
}

template <class Real, class Groups>
Real log_heterogeneity_of_coins(const char* function, const beta_density<Real>& prior, const Groups& groups) {
    if constexpr (std::same_as<Real, double>) {
        trials pooled;
        for (const trials& group : groups) {
            checked_sum(function, pooled.total(), group.total());
            pooled += group;
        }
        if (prior.total.hi + to<double>(pooled.total()) <= most_in_lane) {
            const auto quick = unless_cancelled_between_groups(log_heterogeneity_by_densities(prior, groups, pooled));
            if (quick) return *quick;
        }
    }
    const std::vector<trials> rows = copy_of_groups(groups);
    return log_heterogeneity<Real>(function, prior.shapes(), group_cells{rows.data()}, rows.size());
}

} // namespace conjugate::detail
