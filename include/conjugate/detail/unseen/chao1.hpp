// Chao's (1984) lower bound on the number of categories, with the variance and interval of Chao (1987).
#pragma once

#include <conjugate/core/interval.hpp>
#include <conjugate/detail/arithmetic/elementary.hpp>

namespace conjugate::detail {

struct chao_estimate {
    double categories;
    interval<double> range; ///< taking the log of the number unseen as normal
};

/// From k categories, of which f1 were seen once and f2 twice. `score` is the z of the interval.
inline chao_estimate chao1(double k, double f1, double f2, double score) {
    const double unseen = f2 > 0 ? f1 * f1 / (2 * f2) : f1 * (f1 - 1) / 2;
    if (unseen <= 0) return {k, {k, k}};

    const double r = f1 / larger(f2, 1.0);
    const double variance =
        f2 > 0 ? f2 * (std::pow(r, 2) / 2 + std::pow(r, 3) + std::pow(r, 4) / 4)
               : f1 * (f1 - 1) / 2 + f1 * std::pow(2 * f1 - 1, 2) / 4 - std::pow(f1, 4) / (4 * (k + unseen));
    const double spread = exp(score * sqrt(log_one_plus<double>(variance / (unseen * unseen))));
    return {k + unseen, {k + unseen / spread, k + unseen * spread}};
}

} // namespace conjugate::detail
