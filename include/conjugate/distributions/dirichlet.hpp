/// @file
/// The Dirichlet distribution. Below, A is the sum of the shapes, and p_i is alpha_i / A.
#pragma once

#include <conjugate/core/ranges.hpp>
#include <conjugate/detail/densities/dirichlet_density.hpp>
#include <conjugate/distributions/beta.hpp>

namespace conjugate {

/// The density x_1^(alpha_1 - 1) ... x_K^(alpha_K - 1) / B(alpha) on the simplex: belief about a die.
template <real Real = double> class dirichlet_distribution {
public:
    using real_type = Real; ///< The type of its shapes, its values and its densities.

    /// @param alphas One or more shapes, which act as counts of the categories.
    /// @throws std::domain_error unless each is positive, and their sum is finite.
    /// @cost Linear in the categories.
    template <number_list List>
    explicit dirichlet_distribution(List&& alphas) : cache_("dirichlet_distribution", detail::readable(alphas)) {}

    /// From a brace list of shapes.
    dirichlet_distribution(std::initializer_list<std::type_identity_t<Real>> alphas)
        : cache_("dirichlet_distribution", alphas) {}

    /// That many categories, each with the same alpha.
    /// @throws std::domain_error unless there is a category, and alpha is positive and finite.
    static dirichlet_distribution symmetric(count categories, const Real& alpha) {
        constexpr const char* function = "dirichlet_distribution::symmetric";
        const std::size_t size = detail::checked_length<Real>(function, "categories", categories);
        if (size == 0) detail::fail(function, "categories must be at least 1, but is 0");
        detail::check_shape(function, "alpha", alpha);
        return dirichlet_distribution(std::vector<Real>(size, alpha));
    }

    /// The shape of each category.
    [[nodiscard]] const std::vector<Real>& alphas() const& { return cache_.alphas; }

    /// A copy of them, which outlives a temporary distribution.
    [[nodiscard]] std::vector<Real> alphas() && { return cache_.alphas; }

    /// The number of categories.
    [[nodiscard]] std::size_t size() const { return cache_.alphas.size(); }

    /// Whether the shapes agree.
    friend bool operator==(const dirichlet_distribution& p, const dirichlet_distribution& q) {
        return p.alphas() == q.alphas();
    }

private:
    friend detail::access;
    detail::never_emptied<detail::dirichlet_density<Real>> cache_;
};

/// The real type follows that of the list.
template <number_list List> dirichlet_distribution(List&&) -> dirichlet_distribution<common_real<element_of<List>>>;

/// The real type is that of a brace list of reals.
template <real Real> dirichlet_distribution(std::initializer_list<Real>) -> dirichlet_distribution<Real>;

/// Any other brace list is one of doubles.
dirichlet_distribution(std::initializer_list<double>)->dirichlet_distribution<double>;

/// The log of the density at x, which stays finite where the density underflows.
/// @param x Proportions that sum to 1 within the square root of epsilon. They are read as x / sum(x).
/// @returns -inf if one is negative.
/// @throws std::domain_error if the size or the sum is wrong, or if x has one zero where alpha > 1 and another where
/// alpha < 1, since the density has no limit there.
/// @cost Linear in the categories.
template <real Real, number_list Point = std::initializer_list<Real>>
[[nodiscard]] Real logpdf(const dirichlet_distribution<Real>& d, Point&& x) {
    return static_cast<Real>(detail::cache(d).log_at("logpdf", detail::readable(x)));
}

/// The density at x. It takes what logpdf() does.
template <real Real, number_list Point = std::initializer_list<Real>>
[[nodiscard]] Real pdf(const dirichlet_distribution<Real>& d, Point&& x) {
    return detail::from_log<Real>(detail::cache(d).log_at("pdf", detail::readable(x)));
}

/// p_i, for each category.
template <real Real> [[nodiscard]] std::vector<Real> mean(const dirichlet_distribution<Real>& d) {
    return detail::cache(d).moments().shares();
}

/// p_i (1 - p_i) / (A + 1), for each category.
template <real Real> [[nodiscard]] std::vector<Real> variance(const dirichlet_distribution<Real>& d) {
    return detail::cache(d).moments().variances(1 / (detail::cache(d).total.hi + 1));
}

/// The root of each category's variance, even where that underflows.
template <real Real> [[nodiscard]] std::vector<Real> standard_deviation(const dirichlet_distribution<Real>& d) {
    return detail::tabulate<Real>(
        d.size(), [&](std::size_t i) { return d.size() == 1 ? Real(0) : standard_deviation(marginal(d, i)); });
}

/// -p_i p_j / (A + 1), or the variance where i = j.
/// @throws std::domain_error unless both are categories.
/// @cost Constant.
template <real Real> [[nodiscard]] inline Real covariance(const dirichlet_distribution<Real>& d, count i, count j) {
    return detail::cache(d).moments().covariance(1 / (detail::cache(d).total.hi + 1), i, j);
}

/// The distribution of the share of category i: Beta(alpha_i, A - alpha_i).
/// @throws std::domain_error unless i is one of two or more categories.
/// @cost Constant.
template <real Real> [[nodiscard]] beta_distribution<Real> marginal(const dirichlet_distribution<Real>& d, count i) {
    const auto [alpha, others] = detail::cache(d).against_others(i);
    return {alpha, others};
}

/// The one densest point, (alpha - 1) / sum(alpha - 1). There is none if the density is flat, or if it is
/// infinite along a whole side of the simplex.
template <real Real> [[nodiscard]] std::optional<std::vector<Real>> mode(const dirichlet_distribution<Real>& d) {
    if (d.size() == 1) return std::vector{Real(1)};
    if (d.size() > 2) return detail::cache(d).mode();
    const auto first = mode(marginal(d, 0)); // with two categories, a side is one point
    if (!first) return std::nullopt;
    return std::vector{*first, *mode(marginal(d, 1))};
}

/// The differential entropy -E[log pdf], in nats.
///
/// It measures the belief's uncertainty about the die, and not the die's diversity. For that, see hill_number().
/// @cost Linear in the categories.
template <plain_real Real> [[nodiscard]] Real entropy(const dirichlet_distribution<Real>& d) {
    return static_cast<Real>(detail::dirichlet_entropy(d.alphas(), detail::cache(d).total));
}

/// E[log(p / q)] under p, in nats.
/// @throws std::domain_error if the sizes differ.
/// @cost Linear in the categories.
template <plain_real Real>
[[nodiscard]] Real kl_divergence(const dirichlet_distribution<Real>& p, const dirichlet_distribution<Real>& q) {
    detail::check_size("kl_divergence", "q", q.size(), p.size());
    return static_cast<Real>(
        detail::dirichlet_divergence(p.alphas(), detail::cache(p).total, q.alphas(), detail::cache(q).total));
}

} // namespace conjugate
