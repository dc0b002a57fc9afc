#pragma once

#include <conjugate/data/counts.hpp>
#include <conjugate/distributions/binomial.hpp>
#include <conjugate/distributions/categorical.hpp>

namespace conjugate {

/// The counts from n rolls of a die.
template <real Real = double> class multinomial_distribution {
public:
    using real_type = Real;

    template <number_list List = std::initializer_list<Real>>
    CONJUGATE_PER_TARGET multinomial_distribution(count n, const List& probabilities)
        : n_(n.checked("multinomial_distribution", "n")), cache_("multinomial_distribution", probabilities) {}

    [[nodiscard]] std::int64_t n() const { return n_; }
    [[nodiscard]] const std::vector<Real>& probabilities() const& { return cache_.normalised; }
    [[nodiscard]] std::vector<Real> probabilities() && { return cache_.normalised; }
    [[nodiscard]] std::size_t size() const { return cache_.given.size(); }

    friend bool operator==(const multinomial_distribution& p, const multinomial_distribution& q) {
        return p.n() == q.n() && p.probabilities() == q.probabilities();
    }

    CONJUGATE_COPIES_PER_TARGET(multinomial_distribution);

private:
    friend cache_access;
    std::int64_t n_;
    detail::proportions<Real> cache_;
};

template <number_list List>
multinomial_distribution(count, List) -> multinomial_distribution<detail::promoted<detail::element<List>>>;
template <real Real> multinomial_distribution(count, std::initializer_list<Real>) -> multinomial_distribution<Real>;

} // namespace conjugate

namespace conjugate::inline CONJUGATE_TARGET::detail {

template <class Real, class Cells>
working<Real> log_density(const char* function, const multinomial_distribution<Real>& d, const Cells& x) {
    check_size(function, "x", size_of(x), d.size());
    if (checked_total(function, "x", x) != d.n()) return -infinity<working<Real>>();
    return log_multinomial<Real>(x, d.n(), cache(d).given);
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET {

/// x is `counts` or any other list of integers. Counts that do not sum to n have probability 0.
template <real Real, integer_list Cells = std::initializer_list<std::int64_t>>
[[nodiscard]] Real logpdf(const multinomial_distribution<Real>& d, const Cells& x) {
    return static_cast<Real>(detail::log_density("logpdf", d, x));
}

template <real Real, integer_list Cells = std::initializer_list<std::int64_t>>
[[nodiscard]] Real pdf(const multinomial_distribution<Real>& d, const Cells& x) {
    return detail::from_log<Real>(detail::log_density("pdf", d, x));
}

template <real Real> [[nodiscard]] std::vector<Real> mean(const multinomial_distribution<Real>& d) {
    return detail::cache(d).moments().means(detail::to<detail::working<Real>>(d.n()));
}

template <real Real> [[nodiscard]] std::vector<Real> variance(const multinomial_distribution<Real>& d) {
    return detail::cache(d).moments().variances(detail::to<detail::working<Real>>(d.n()));
}

template <real Real> [[nodiscard]] Real covariance(const multinomial_distribution<Real>& d, count i, count j) {
    return detail::cache(d).moments().covariance(detail::to<detail::working<Real>>(d.n()), i, j);
}

/// The count of category i.
template <real Real>
[[nodiscard]] binomial_distribution<Real> marginal(const multinomial_distribution<Real>& d, count i) {
    return {d.n(), d.probabilities()[i.index("marginal", "i", d.size())]};
}

} // namespace conjugate::inline CONJUGATE_TARGET
