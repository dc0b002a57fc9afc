/// @file
/// The Dirichlet-multinomial distribution. Below, A is the sum of the shapes, and p_i is alpha_i / A.
#pragma once

#include <conjugate/data/counts.hpp>
#include <conjugate/distributions/beta_binomial.hpp>
#include <conjugate/distributions/dirichlet.hpp>

namespace conjugate {

/// The counts from n rolls of one die, itself drawn from Dirichlet(alphas).
template <real Real = double> class dirichlet_multinomial_distribution {
public:
    using real_type = Real; ///< The type of its shapes and its probabilities.

    /// @param n The number of rolls.
    /// @param alphas One or more shapes.
    /// @throws std::domain_error unless n is at least 0, and the shapes are positive with a finite sum.
    template <number_list List = std::initializer_list<Real>>
    dirichlet_multinomial_distribution(count n, List&& alphas)
        : cache_("dirichlet_multinomial_distribution", detail::readable(alphas)),
          n_(detail::checked_count("dirichlet_multinomial_distribution", "n", n)) {}

    /// The number of rolls.
    [[nodiscard]] std::int64_t n() const { return n_; }

    /// The shape of each category.
    [[nodiscard]] const std::vector<Real>& alphas() const& { return cache_.alphas; }

    /// A copy of them, which outlives a temporary distribution.
    [[nodiscard]] std::vector<Real> alphas() && { return cache_.alphas; }

    /// The number of categories.
    [[nodiscard]] std::size_t size() const { return cache_.alphas.size(); }

    /// Whether the parameters agree.
    friend bool operator==(const dirichlet_multinomial_distribution& p, const dirichlet_multinomial_distribution& q) {
        return p.n() == q.n() && p.alphas() == q.alphas();
    }

private:
    friend detail::access;
    detail::never_emptied<detail::shape_list<Real>> cache_;
    std::int64_t n_;
};

/// The real type follows that of the list.
template <number_list List>
dirichlet_multinomial_distribution(count, List&&) -> dirichlet_multinomial_distribution<common_real<element_of<List>>>;

/// The real type is that of a brace list of reals.
template <real Real>
dirichlet_multinomial_distribution(count, std::initializer_list<Real>) -> dirichlet_multinomial_distribution<Real>;

/// The log of the mass of the counts x, which stays finite where the mass underflows.
/// @param x A `counts`, or any other list of integers.
/// @returns -inf if they do not sum to n.
/// @throws std::domain_error if the sizes differ, or a count is negative.
/// @cost Linear in the categories, for any n.
template <real Real, integer_list Cells = std::initializer_list<std::int64_t>>
[[nodiscard]] Real logpdf(const dirichlet_multinomial_distribution<Real>& d, Cells&& x) {
    const auto& cells = detail::readable(x);
    if (detail::checked_row_total("logpdf", "x", cells, d.size()) != d.n()) return -detail::infinity<Real>();
    return static_cast<Real>(detail::log_compound(cells, d.n(), d.alphas(), detail::cache(d).total));
}

/// The multinomial coefficient of x times B(alpha + x) / B(alpha), or 0 if the counts do not sum to n. It takes what
/// logpdf() does.
template <real Real, integer_list Cells = std::initializer_list<std::int64_t>>
[[nodiscard]] Real pdf(const dirichlet_multinomial_distribution<Real>& d, Cells&& x) {
    const auto& cells = detail::readable(x);
    if (detail::checked_row_total("pdf", "x", cells, d.size()) != d.n()) return Real(0);
    return detail::from_log<Real>(detail::log_compound(cells, d.n(), d.alphas(), detail::cache(d).total));
}

/// n p_i, for each category.
template <real Real> [[nodiscard]] std::vector<Real> mean(const dirichlet_multinomial_distribution<Real>& d) {
    return detail::cache(d).moments().means(detail::to<detail::working<Real>>(d.n()));
}

/// n p_i (1 - p_i) (A + n) / (A + 1), for each category.
template <real Real> [[nodiscard]] std::vector<Real> variance(const dirichlet_multinomial_distribution<Real>& d) {
    return detail::cache(d).moments().variances(detail::cache(d).covariance_factor(d.n()));
}

/// -n p_i p_j (A + n) / (A + 1), or the variance where i = j.
/// @throws std::domain_error unless both are categories.
/// @cost Constant.
template <real Real>
[[nodiscard]] Real covariance(const dirichlet_multinomial_distribution<Real>& d, count i, count j) {
    return detail::cache(d).moments().covariance(detail::cache(d).covariance_factor(d.n()), i, j);
}

/// The distribution of the count of category i: beta-binomial(n, alpha_i, A - alpha_i).
/// @throws std::domain_error unless i is one of two or more categories.
template <real Real>
[[nodiscard]] beta_binomial_distribution<Real> marginal(const dirichlet_multinomial_distribution<Real>& d, count i) {
    const auto [alpha, others] = detail::cache(d).against_others(i);
    return {d.n(), alpha, others};
}

} // namespace conjugate
