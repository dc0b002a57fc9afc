#pragma once

#include <conjugate/data/counts.hpp>
#include <conjugate/distributions/beta_binomial.hpp>
#include <conjugate/distributions/dirichlet.hpp>

namespace conjugate {

/// The counts from n rolls of one die, itself drawn from Dirichlet(alphas).
template <real Real = double> class dirichlet_multinomial_distribution {
public:
    using real_type = Real;

    template <number_list List = std::initializer_list<Real>>
    CONJUGATE_PER_TARGET dirichlet_multinomial_distribution(count n, const List& alphas)
        : n_(n.checked("dirichlet_multinomial_distribution", "n")),
          cache_("dirichlet_multinomial_distribution", alphas) {}

    [[nodiscard]] std::int64_t n() const { return n_; }
    [[nodiscard]] const std::vector<Real>& alphas() const& { return cache_.alphas; }
    [[nodiscard]] std::vector<Real> alphas() && { return cache_.alphas; }
    [[nodiscard]] std::size_t size() const { return cache_.alphas.size(); }

    friend bool operator==(const dirichlet_multinomial_distribution& p, const dirichlet_multinomial_distribution& q) {
        return p.n() == q.n() && p.alphas() == q.alphas();
    }

    CONJUGATE_COPIES_PER_TARGET(dirichlet_multinomial_distribution);

private:
    friend cache_access;
    std::int64_t n_;
    detail::shape_list<Real> cache_;
};

template <number_list List>
dirichlet_multinomial_distribution(count, List)
    -> dirichlet_multinomial_distribution<detail::promoted<detail::element<List>>>;
template <real Real>
dirichlet_multinomial_distribution(count, std::initializer_list<Real>) -> dirichlet_multinomial_distribution<Real>;

} // namespace conjugate

namespace conjugate::inline CONJUGATE_TARGET::detail {

template <class Real, class Cells>
working<Real> log_density(const char* function, const dirichlet_multinomial_distribution<Real>& d, const Cells& x) {
    check_size(function, "x", size_of(x), d.size());
    if (checked_total(function, "x", x) != d.n()) return -infinity<working<Real>>();
    return log_compound<Real>(x, d.n(), d.alphas());
}

/// The covariance of the counts over that of one roll: n (total + n) / (total + 1).
template <class Real> working<Real> overdispersed_n(const dirichlet_multinomial_distribution<Real>& d) {
    const auto n = to<working<Real>>(d.n());
    return n * ((cache(d).total.hi + n) / (cache(d).total.hi + 1));
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET {

/// x is `counts` or any other list of integers. Counts that do not sum to n have probability 0.
template <real Real, integer_list Cells = std::initializer_list<std::int64_t>>
[[nodiscard]] Real logpdf(const dirichlet_multinomial_distribution<Real>& d, const Cells& x) {
    return static_cast<Real>(detail::log_density("logpdf", d, x));
}

template <real Real, integer_list Cells = std::initializer_list<std::int64_t>>
[[nodiscard]] Real pdf(const dirichlet_multinomial_distribution<Real>& d, const Cells& x) {
    return detail::from_log<Real>(detail::log_density("pdf", d, x));
}

template <real Real> [[nodiscard]] std::vector<Real> mean(const dirichlet_multinomial_distribution<Real>& d) {
    return detail::cache(d).moments().means(detail::to<detail::working<Real>>(d.n()));
}

template <real Real> [[nodiscard]] std::vector<Real> variance(const dirichlet_multinomial_distribution<Real>& d) {
    return detail::cache(d).moments().variances(detail::overdispersed_n(d));
}

template <real Real>
[[nodiscard]] Real covariance(const dirichlet_multinomial_distribution<Real>& d, count i, count j) {
    return detail::cache(d).moments().covariance(detail::overdispersed_n(d), i, j);
}

/// The count of category i.
template <real Real>
[[nodiscard]] beta_binomial_distribution<Real> marginal(const dirichlet_multinomial_distribution<Real>& d, count i) {
    const auto [alpha, rest] = detail::cache(d).against_rest(i);
    return {d.n(), alpha, rest};
}

} // namespace conjugate::inline CONJUGATE_TARGET
