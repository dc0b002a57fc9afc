// How much have I not seen? An answer that rests on no single model.
#pragma once

#include <conjugate/inference/categories.hpp>

namespace conjugate {

struct unseen_estimate {
    /// The chance that the next draw is of a new category: Good and Turing's f1 / n.
    double probability_of_new;
    /// Chao's (1984) estimate of a lower bound on the number of categories.
    double chao1;
    /// A range for the number of categories, in whole numbers. Its upper end is +inf if no category was seen twice.
    interval<double> plausible;
};

} // namespace conjugate

namespace conjugate::inline CONJUGATE_TARGET::detail {

struct chao_estimate {
    double categories;
    interval<double> range; ///< 95%, taking the log of the number unseen as normal (Chao 1987)
};

inline chao_estimate chao1(const frequencies& data) {
    const double k = to<double>(data.observed());
    const double f1 = to<double>(data[1]);
    const double f2 = to<double>(data[2]);
    const double unseen = f2 > 0 ? f1 * f1 / (2 * f2) : f1 * (f1 - 1) / 2;
    if (unseen <= 0) return {k, {k, k}};
    const double variance =
        f2 > 0 ? unseen * (1 + f1 / f2 * (2 + f1 / f2 / 2))
               : unseen + f1 * (2 * f1 - 1) * (2 * f1 - 1) / 4 - f1 * f1 * f1 * f1 / (4 * (k + unseen));
    constexpr double z = 1.959963984540054;
    const double spread = exp(z * sqrt(log_one_plus<double>(variance / (unseen * unseen))));
    return {k + unseen, {k + unseen / spread, k + unseen * spread}};
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET {

/// `plausible` spans two 95% intervals: Chao1's, which runs low on uneven populations, and that of
/// posterior_categories with alpha integrated out, which runs high on heavy-tailed ones.
template <counts_or_frequencies Census = counts> [[nodiscard]] unseen_estimate estimate_unseen(const Census& census) {
    const frequencies data(census);
    if (data.total() == 0)
        detail::fail("estimate_unseen", "counts has a total of 0, so there is nothing to estimate from; "
                                        "supply at least one draw");
    const detail::chao_estimate chao = detail::chao1(data);
    const interval<double> posterior = data.observed() < data.total()
                                           ? equal_tailed_interval(posterior_categories(data), 0.95)
                                           : interval<double>{chao.range.lower, detail::infinity<double>()};
    return {static_cast<double>(data[1]) / static_cast<double>(data.total()),
            chao.categories,
            {std::floor(std::min(chao.range.lower, posterior.lower)),
             std::ceil(std::max(chao.range.upper, posterior.upper))}};
}

} // namespace conjugate::inline CONJUGATE_TARGET
