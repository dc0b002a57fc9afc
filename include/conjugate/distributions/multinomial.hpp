/// @file
/// The multinomial distribution. No function's cost grows with n.
#pragma once

#include <conjugate/data/counts.hpp>
#include <conjugate/distributions/binomial.hpp>
#include <conjugate/distributions/categorical.hpp>

namespace conjugate {

/// The counts from n rolls of a die.
template <real Real = double> class multinomial_distribution {
public:
    using real_type = Real; ///< The type of its probabilities.

    /// @param n The number of rolls.
    /// @param probabilities One for each category. They are divided by their sum.
    /// @throws std::domain_error if n is negative, or if the probabilities make no `categorical_distribution`.
    template <number_list List = std::initializer_list<Real>>
    multinomial_distribution(count n, List&& probabilities)
        : cache_("multinomial_distribution", detail::readable(probabilities)),
          n_(detail::checked_count("multinomial_distribution", "n", n)) {}

    /// The number of rolls.
    [[nodiscard]] std::int64_t n() const { return n_; }

    /// The chance of each category in one roll.
    [[nodiscard]] const std::vector<Real>& probabilities() const& { return cache_.normalised; }

    /// A copy of them, which outlives a temporary distribution.
    [[nodiscard]] std::vector<Real> probabilities() && { return cache_.normalised; }

    /// The number of categories.
    [[nodiscard]] std::size_t size() const { return cache_.given().size(); }

    /// Whether the parameters agree.
    friend bool operator==(const multinomial_distribution& p, const multinomial_distribution& q) {
        return p.n() == q.n() && p.probabilities() == q.probabilities();
    }

private:
    friend detail::access;
    detail::never_emptied<detail::proportions<Real>> cache_;
    std::int64_t n_;
};

/// The real type follows that of the list.
template <number_list List>
multinomial_distribution(count, List&&) -> multinomial_distribution<common_real<element_of<List>>>;

/// The real type is that of a brace list of reals.
template <real Real> multinomial_distribution(count, std::initializer_list<Real>) -> multinomial_distribution<Real>;

/// The log of the mass of the counts x, which stays finite where the mass underflows.
/// @param x A `counts`, or any other list of integers.
/// @returns -inf if they do not sum to n.
/// @throws std::domain_error if the sizes differ, or a count is negative.
/// @cost Linear in the categories.
template <real Real, integer_list Cells = std::initializer_list<std::int64_t>>
[[nodiscard]] Real logpdf(const multinomial_distribution<Real>& d, Cells&& x) {
    const auto& cells = detail::readable(x);
    if (detail::checked_row_total("logpdf", "x", cells, d.size()) != d.n()) return -detail::infinity<Real>();
    return static_cast<Real>(detail::log_multinomial(cells, d.n(), detail::cache(d).given(), detail::cache(d).total));
}

/// n! times the product of p_i^x_i / x_i!, or 0 if the counts do not sum to n. It takes what logpdf() does.
template <real Real, integer_list Cells = std::initializer_list<std::int64_t>>
[[nodiscard]] Real pdf(const multinomial_distribution<Real>& d, Cells&& x) {
    const auto& cells = detail::readable(x);
    if (detail::checked_row_total("pdf", "x", cells, d.size()) != d.n()) return Real(0);
    return detail::from_log<Real>(
        detail::log_multinomial(cells, d.n(), detail::cache(d).given(), detail::cache(d).total));
}

/// n p_i, for each category.
template <real Real> [[nodiscard]] std::vector<Real> mean(const multinomial_distribution<Real>& d) {
    return detail::cache(d).moments().means(detail::to<detail::working<Real>>(d.n()));
}

/// n p_i (1 - p_i), for each category.
template <real Real> [[nodiscard]] std::vector<Real> variance(const multinomial_distribution<Real>& d) {
    return detail::cache(d).moments().variances(detail::to<detail::working<Real>>(d.n()));
}

/// -n p_i p_j, or the variance where i = j.
/// @throws std::domain_error unless both are categories.
/// @cost Constant.
template <real Real> [[nodiscard]] Real covariance(const multinomial_distribution<Real>& d, count i, count j) {
    return detail::cache(d).moments().covariance(detail::to<detail::working<Real>>(d.n()), i, j);
}

/// The distribution of the count of category i.
/// @throws std::domain_error unless i is a category.
template <real Real>
[[nodiscard]] binomial_distribution<Real> marginal(const multinomial_distribution<Real>& d, count i) {
    return {d.n(), d.probabilities()[detail::checked_index("marginal", "i", i, d.size())]};
}

} // namespace conjugate
