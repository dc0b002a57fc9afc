/// @file
/// The categorical distribution.
#pragma once

#include <conjugate/core/ranges.hpp>
#include <conjugate/detail/densities/proportions.hpp>
#include <conjugate/distributions/bernoulli.hpp>

#include <algorithm>

namespace conjugate {

/// One roll of a die: category i with probability p_i. Its moments are those of a vector with 1 for the category
/// drawn and 0 elsewhere.
template <real Real = double> class categorical_distribution {
public:
    using real_type = Real; ///< The type of its probabilities.

    /// @param probabilities One for each category. They are divided by their sum.
    /// @throws std::domain_error unless each lies in [0, 1], and they sum to 1 within the square root of epsilon.
    template <number_list List>
    explicit categorical_distribution(List&& probabilities)
        : cache_("categorical_distribution", detail::readable(probabilities)) {}

    /// From a brace list of probabilities.
    categorical_distribution(std::initializer_list<std::type_identity_t<Real>> probabilities)
        : cache_("categorical_distribution", probabilities) {}

    /// @cond
    explicit categorical_distribution(detail::own_shares<Real> shares) : cache_(std::move(shares)) {}
    /// @endcond

    /// The chance of each category.
    [[nodiscard]] const std::vector<Real>& probabilities() const& { return cache_.normalised; }

    /// A copy of them, which outlives a temporary distribution.
    [[nodiscard]] std::vector<Real> probabilities() && { return cache_.normalised; }

    /// The number of categories.
    [[nodiscard]] std::size_t size() const { return cache_.normalised.size(); }

    /// Whether the probabilities agree.
    friend bool operator==(const categorical_distribution& p, const categorical_distribution& q) {
        return p.probabilities() == q.probabilities();
    }

private:
    friend detail::access;
    detail::never_emptied<detail::proportions<Real>> cache_;
};

/// The real type follows that of the list.
template <number_list List> categorical_distribution(List&&) -> categorical_distribution<common_real<element_of<List>>>;

/// The real type is that of a brace list of reals.
template <real Real> categorical_distribution(std::initializer_list<Real>) -> categorical_distribution<Real>;

/// Any other brace list is one of doubles.
categorical_distribution(std::initializer_list<double>)->categorical_distribution<double>;

/// log p_x, or -inf if x is no category.
/// @cost Constant.
template <real Real> [[nodiscard]] Real logpdf(const categorical_distribution<Real>& d, count x) {
    if (!x.within(std::ssize(d) - 1)) return -detail::infinity<Real>();
    return static_cast<Real>(detail::cache(d).log_at(static_cast<std::size_t>(x.value())));
}

/// p_x, or 0 if x is no category.
/// @cost Constant.
template <real Real> [[nodiscard]] Real pdf(const categorical_distribution<Real>& d, count x) {
    return x.within(std::ssize(d) - 1) ? d.probabilities()[static_cast<std::size_t>(x.value())] : Real(0);
}

/// p_i, for each category.
template <real Real> [[nodiscard]] std::vector<Real> mean(const categorical_distribution<Real>& d) {
    return d.probabilities();
}

/// p_i (1 - p_i), for each category.
template <real Real> [[nodiscard]] std::vector<Real> variance(const categorical_distribution<Real>& d) {
    return detail::cache(d).moments().variances(1);
}

/// -p_i p_j, or the variance where i = j.
/// @throws std::domain_error unless both are categories.
/// @cost Constant.
template <real Real> [[nodiscard]] Real covariance(const categorical_distribution<Real>& d, count i, count j) {
    return detail::cache(d).moments().covariance(1, i, j);
}

/// The distribution of whether the roll is category i.
/// @throws std::domain_error unless i is a category.
template <real Real>
[[nodiscard]] bernoulli_distribution<Real> marginal(const categorical_distribution<Real>& d, count i) {
    return bernoulli_distribution<Real>(d.probabilities()[detail::checked_index("marginal", "i", i, d.size())]);
}

/// The likeliest category. There is none when several tie.
template <real Real> [[nodiscard]] std::optional<std::size_t> mode(const categorical_distribution<Real>& d) {
    const std::vector<Real>& weights = detail::cache(d).given();
    const auto best = std::max_element(weights.begin(), weights.end());
    if (std::find(best + 1, weights.end(), *best) != weights.end()) return std::nullopt;
    return static_cast<std::size_t>(best - weights.begin());
}

/// -sum p_i log p_i, in nats.
///
/// Of a sample's own proportions, this falls short of the population's entropy. For that, see hill_number().
/// @cost Linear in the categories.
template <plain_real Real> [[nodiscard]] Real entropy(const categorical_distribution<Real>& d) {
    return static_cast<Real>(detail::categorical_entropy(detail::cache(d).given(), detail::cache(d).total));
}

/// E[log(p / q)] under p, in nats.
/// @returns +inf if q rules out what p allows.
/// @throws std::domain_error if the sizes differ.
/// @cost Linear in the categories.
template <plain_real Real>
[[nodiscard]] Real kl_divergence(const categorical_distribution<Real>& p, const categorical_distribution<Real>& q) {
    detail::check_size("kl_divergence", "q", q.size(), p.size());
    return static_cast<Real>(detail::categorical_divergence(detail::cache(p).given(), detail::cache(p).total,
                                                            detail::cache(q).given(), detail::cache(q).total));
}

} // namespace conjugate
