/// @file
/// How much have I not seen? The short answer; discovery_curve.hpp has the long one.
#pragma once

#include <conjugate/detail/unseen/chao1.hpp>
#include <conjugate/inference/categories.hpp>
#include <conjugate/inference/discovery_curve.hpp>

namespace conjugate {

/// What estimate_unseen() returns.
struct unseen_estimate {
    /// The chance that the next draw is of a new category: Good and Turing's f1 / n. For a curve of T sampling units,
    /// it is the chance that one of the categories in the next unit, picked at random, is new. That unit is expected to
    /// hold f1 / T new ones, so if they come independently the chance that it holds any is 1 - exp(-f1 / T).
    double probability_of_new;
    /// Chao's (1984) estimate of a lower bound on the number of categories.
    double chao1;
    /// A range for the number of categories, in whole numbers. Its upper end is +inf, unless the curve has a
    /// population_size.
    interval<double> plausible;
    /// Chao's (1987) log-normal interval. It is for the lower bound, and often lies below the number itself.
    interval<double> chao1_interval;
};

/// The usual figures for what a census has missed. `plausible` is the interval of hill_number() of order 0, rounded.
/// @param mass The mass of both intervals.
/// @returns Chao1 as k + f1^2 / (2 f2), or k + f1 (f1 - 1) / 2 if f2 = 0, with no factor of (n - 1) / n. For a curve of
/// sampling units it is what ecologists call Chao2.
/// @throws std::domain_error if `mass` is outside [0, 1].
/// @cost A small part of building the curve.
CONJUGATE_ON_DEMAND [[nodiscard]] inline unseen_estimate estimate_unseen(const discovery_curve& curve,
                                                                         double mass = 0.95) {
    detail::check_probability("estimate_unseen", "mass", mass);
    const detail::survey& data = detail::cache(curve)->data;
    const detail::chao_estimate chao =
        detail::chao1(data.observed, data.singletons, data.doubletons, detail::score_of_mass(mass));
    const estimate categories = hill_number(curve, 0, mass);
    return {data.singletons / data.total,
            chao.categories,
            {std::floor(categories.lower), std::round(categories.upper)},
            chao.range};
}

/// The same from a census.
/// @param census The number of draws of each category. Zero counts are ignored.
/// @param mass The mass of both intervals.
/// @throws std::domain_error if there are no draws, or `mass` is outside [0, 1].
/// @cost That of building a discovery_curve.
template <any_census Census = counts>
[[nodiscard]] unseen_estimate estimate_unseen(Census&& census, double mass = 0.95) {
    const auto& seen = detail::checked_census("estimate_unseen", census);
    if (seen.total() == 0)
        detail::fail("estimate_unseen", "counts has a total of 0, so there is nothing to estimate from; "
                                        "supply at least one draw");
    return estimate_unseen(discovery_curve(seen), mass);
}

/// A list of reals does not compile.
template <real_list List> void estimate_unseen(List&&, double = 0) = delete; // counts are integers: round each one

/// Whether the rarest categories seem to have been removed from a census of draws, as DADA2 and Deblur remove
/// singletons. Every estimate of the unseen rests on them, and would then say that too little is left.
///
/// The signs are rarest classes that are far emptier than the next ones imply, or an uneven census with many categories
/// seen up to 20 times and next to none seen once. An uneven population that has been seen almost whole can look the
/// same.
/// @cost One pass over the census.
template <any_census Census = counts> [[nodiscard]] bool seems_filtered(Census&& census) {
    return detail::lacks_rare_categories(frequencies(detail::checked_census("seems_filtered", census)));
}

/// Whether a curve's census seems filtered. It never does for sampling units, or for over a tenth of a population_size.
[[nodiscard]] inline bool seems_filtered(const discovery_curve& curve) { return detail::cache(curve)->seems_filtered; }

} // namespace conjugate
