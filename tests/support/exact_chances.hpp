// The exact chances of two arms' successes, by plain sums.
#pragma once

#include "support/experiments.hpp"

#include <cmath>
#include <numeric>

inline long double log_choose(long double n, long double k) {
    return std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1);
}

/// For each k, the chance that the first of two equal arms has k of all their successes.
inline std::vector<long double> hypergeometric(const arm_trials& pair) {
    const conjugate::trials both = pair[0] + pair[1];
    std::vector<long double> chances(static_cast<std::size_t>(both.successes()) + 1);
    for (std::int64_t k = 0; k <= both.successes(); ++k)
        if (k <= pair[0].total() && both.successes() - k <= pair[1].total())
            chances[static_cast<std::size_t>(k)] =
                std::exp(log_choose(pair[0].total(), k) + log_choose(pair[1].total(), both.successes() - k) -
                         log_choose(both.total(), both.successes()));
    return chances;
}

/// The chance that the first of two equal arms has as many successes as it has, over all the strata, or more.
inline double exact_tail(const std::vector<arm_trials>& strata) {
    std::vector<long double> sum{1};
    std::int64_t seen = 0;
    for (const arm_trials& pair : strata) {
        const auto part = hypergeometric(pair);
        std::vector<long double> next(sum.size() + part.size() - 1);
        for (std::size_t i = 0; i < sum.size(); ++i)
            for (std::size_t j = 0; j < part.size(); ++j) next[i + j] += sum[i] * part[j];
        sum = next;
        seen += pair[0].successes();
    }
    return static_cast<double>(std::accumulate(sum.begin() + seen, sum.end(), 0.0L));
}

inline double binomial_mass(std::int64_t k, std::int64_t n, double p) {
    return static_cast<double>(std::exp(log_choose(n, k) + k * std::log(p + 0.0L) + (n - k) * std::log1p(-p + 0.0L)));
}
