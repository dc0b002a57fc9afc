/// @file
/// How many categories are there, seen or not, if their shares are a symmetric Dirichlet of known alpha?
#pragma once

#include <conjugate/core/category_prior.hpp>
#include <conjugate/data/frequencies.hpp>
#include <conjugate/detail/rows/census.hpp>
#include <conjugate/detail/unseen/categories_law.hpp>
#include <conjugate/distributions/discrete.hpp>

namespace conjugate {

/// A distribution over K = k, k + 1, ... Its values are whole numbers held in doubles, since quantiles and the mean
/// can be infinite. Its tails, quantiles and intervals are those of distributions/discrete.hpp.
class categories_distribution {
public:
    using real_type = double;  ///< The type of its probabilities.
    using point_type = double; ///< The type of its values.

    /// The same as posterior_categories().
    template <any_census Census = counts>
    categories_distribution(Census&& data, const category_prior& prior)
        : cache_(detail::checked_census("posterior_categories", data), prior) {}

    // The brackets keep the macros of windows.h away.

    /// The least possible K: the number of categories seen, or 1.
    [[nodiscard]] double(min)() const { return cache_.weights.observed(); }

    /// `max_categories`, or +inf.
    [[nodiscard]] double(max)() const { return cache_.weights.observed() + cache_.weights.most_unseen(); }

private:
    friend detail::access;
    CONJUGATE_ON_DEMAND [[nodiscard]] auto law(const char* /*function*/) const {
        return detail::categories_law(cache_);
    }

    detail::never_emptied<detail::categories_posterior> cache_;
};

/// The posterior over K for a stated alpha: the prior K^-power times the unlabelled ratio, so proportional to
/// K^-power K! / (K - k)! Gamma(K alpha) / Gamma(K alpha + n). If alpha is not known, use hill_number() of order 0.
/// @param data The census. Zero counts are ignored.
/// @param prior The prior over K, and alpha.
/// @throws std::domain_error if the prior has no alpha or is out of its range, or the posterior is improper.
/// @cost It needs only n and k, and grows with the log of the range of K.
template <any_census Census = counts>
[[nodiscard]] categories_distribution posterior_categories(Census&& data, const category_prior& prior) {
    return {data, prior};
}

/// The log of the chance of exactly K categories. It is -inf unless K is a whole number of the support.
/// @throws std::domain_error if K is NaN.
template <number T> [[nodiscard]] double logpdf(const categories_distribution& d, const T& K) {
    const auto value = static_cast<double>(detail::to<common_real<T>>(K));
    detail::check_number("logpdf", "K", value);
    return detail::cache(d).log_mass(value);
}

/// The chance of exactly K categories.
/// @throws std::domain_error if K is NaN.
template <number T> [[nodiscard]] double pdf(const categories_distribution& d, const T& K) {
    const auto value = static_cast<double>(detail::to<common_real<T>>(K));
    detail::check_number("pdf", "K", value);
    return std::exp(detail::cache(d).log_mass(value));
}

/// The expected K.
/// @returns +inf if n - k + power <= 2 and nothing bounds K.
CONJUGATE_ON_DEMAND [[nodiscard]] inline double mean(const categories_distribution& d) {
    return std::clamp(detail::cache(d).expected(detail::weighted_by::categories), (d.min)(), (d.max)());
}

/// The most probable K. There is none when two tie.
CONJUGATE_ON_DEMAND [[nodiscard]] inline std::optional<double> mode(const categories_distribution& d) {
    return detail::cache(d).mode();
}

/// The chance that the next draw is of a category not yet seen: the posterior mean of (K - k) alpha / (K alpha + n).
CONJUGATE_ON_DEMAND [[nodiscard]] inline double probability_of_new(const categories_distribution& d) {
    if (detail::cache(d).no_data) return 1;
    return detail::smaller(detail::cache(d).expected(detail::weighted_by::novelty), 1.0);
}

} // namespace conjugate
