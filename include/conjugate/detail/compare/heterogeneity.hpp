// The Bayes factor of a die for each group against one shared die.
#pragma once

#include <conjugate/detail/densities/cell_densities.hpp>
#include <conjugate/detail/rows/cells.hpp>

namespace conjugate::detail {

/// Even two small groups cancel more than one density may. Terms this many times 1 + |result| err by under 1e-13.
inline constexpr double tolerated_cancellation_between_groups = 256;

/// The groups' sequence evidences over that of their sum. Those grow with n and would cancel, so each is taken relative
/// to its likelihood at the pooled proportions, which is the same in both hypotheses. `pooled` starts empty.
template <class Real, class Shapes, class Groups, class Data>
Real log_heterogeneity(const Shapes& alphas, const Groups& groups, Data pooled) {
    constexpr const char* function = "log_heterogeneity_bayes_factor";
    for (const Data& group : groups) {
        check_size(function, "each group", cells_of(group).size(), alphas.size());
        checked_sum(function, pooled.total(), group.total());
        pooled += group;
    }
    const auto formula = [&]<class T>(T) {
        const auto relative_evidence = [&](const Data& data) {
            return log_compound_mass<T>(cells_of(data), data.total(), alphas) -
                   log_multinomial_mass<T>(cells_of(data), data.total(), cells_of(pooled));
        };
        log_sum<T> sum;
        sum.add(-relative_evidence(pooled));
        for (const Data& group : groups) sum.add(relative_evidence(group));
        return sum.total();
    };
    return accurately<Real>(formula, pooled.total(), tolerated_cancellation_between_groups);
}

} // namespace conjugate::detail
