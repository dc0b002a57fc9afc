/// @file
/// How much have I not seen? An answer that rests on no single model.
#pragma once

#include <conjugate/detail/unseen/chao1.hpp>
#include <conjugate/inference/categories.hpp>

namespace conjugate {

/// What estimate_unseen() returns.
struct unseen_estimate {
    /// The chance that the next draw is of a new category: Good and Turing's f1 / n.
    double probability_of_new;
    /// Chao's (1984) estimate of a lower bound on the number of categories.
    double chao1;
    /// A range for the number of categories, in whole numbers. Its upper end is +inf if no category was seen twice.
    interval<double> plausible;
};

/// `plausible` spans two 95% intervals: Chao1's, which runs low on uneven populations, and that of
/// posterior_categories() with alpha integrated out, which runs high on heavy-tailed ones.
/// @throws std::domain_error if there are no draws.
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
            {std::floor(detail::smaller(chao.range.lower, posterior.lower)),
             std::ceil(detail::larger(chao.range.upper, posterior.upper))}};
}

} // namespace conjugate
