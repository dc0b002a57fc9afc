/// @file
/// The mean score of a die: a star rating, a net promoter score, revenue for each visitor, or the lead in a poll.
/// distributions/univariate.hpp has its tails.
#pragma once

#include <conjugate/detail/densities/score_law.hpp>
#include <conjugate/distributions/dirichlet.hpp>

namespace conjugate {

/// The sum of scores[i] x[i], where the shares x come from a Dirichlet. Nothing about it is simulated.
template <at_most_double Real = double> class mean_score_distribution {
public:
    using real_type = Real;  ///< The type of its scores and its probabilities.
    using point_type = Real; ///< The type of its values.

    /// @param shares Belief about how often each category comes up.
    /// @param scores What each category is worth. They may be negative, equal, and in any order.
    /// @throws std::domain_error unless there is one score for each category, each is 0 or of a size from 1e-100 to
    /// 1e100, those that are not 0 are within a factor of 1e30 in size, and each alpha lies in [1e-300, 1e20].
    /// @cost That of sorting the scores.
    template <number_list List = std::initializer_list<Real>>
    mean_score_distribution(const dirichlet_distribution<Real>& shares, List&& scores)
        : cache_(shares.alphas(), detail::readable(scores)) {}

    /// The shape of each category.
    [[nodiscard]] const std::vector<Real>& alphas() const& { return cache_.alphas; }

    /// A copy of them, which outlives a temporary distribution.
    [[nodiscard]] std::vector<Real> alphas() && { return cache_.alphas; }

    /// The score of each category.
    [[nodiscard]] const std::vector<Real>& scores() const& { return cache_.scores; }

    /// A copy of them, which outlives a temporary distribution.
    [[nodiscard]] std::vector<Real> scores() && { return cache_.scores; }

    /// Whether the shapes and the scores agree, category by category.
    friend bool operator==(const mean_score_distribution& p, const mean_score_distribution& q) {
        return p.alphas() == q.alphas() && p.scores() == q.scores();
    }

private:
    friend detail::access;
    [[nodiscard]] const auto& law(const char* /*function*/) const { return cache_.law; }

    detail::never_emptied<detail::scored_die<Real>> cache_;
};

/// The sum of scores[i] alpha_i / A, where A is the sum of the alphas.
template <class Real> [[nodiscard]] Real mean(const mean_score_distribution<Real>& d) {
    return static_cast<Real>(detail::cache(d).law.mean().value());
}

/// The variance of one roll's score, over A + 1.
template <class Real> [[nodiscard]] Real variance(const mean_score_distribution<Real>& d) {
    const double deviation = detail::cache(d).law.deviation();
    return static_cast<Real>(deviation * deviation);
}

/// The root of the variance, even where that underflows.
template <class Real> [[nodiscard]] Real standard_deviation(const mean_score_distribution<Real>& d) {
    return static_cast<Real>(detail::cache(d).law.deviation());
}

/// The log of the density at x, which stays finite where the density underflows. It is -inf outside the scores' range.
/// @throws std::domain_error if x is NaN, or the alphas of unequal scores sum to less than 1e-4.
/// @cost Linear in the distinct scores.
template <class Real>
[[nodiscard]] Real logpdf(const mean_score_distribution<Real>& d, const std::type_identity_t<Real>& x) {
    return static_cast<Real>(detail::cache(d).log_density("logpdf", x));
}

/// The density at x. At a score it is the limit, which may be +inf. It takes what logpdf() does.
template <class Real>
[[nodiscard]] Real pdf(const mean_score_distribution<Real>& d, const std::type_identity_t<Real>& x) {
    return detail::from_log<Real>(detail::cache(d).log_density("pdf", x));
}

} // namespace conjugate
