#pragma once

#include <conjugate/distributions/bernoulli.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// weights[i] + weights[i + 1] + ... for each i, and a last 0.
template <class W, class Real> std::vector<W> sums_from_each(const std::vector<Real>& weights) {
    std::vector<W> sums(weights.size() + 1, W(0));
    for (std::size_t i = weights.size(); i-- > 0;) sums[i] = sums[i + 1] + W(weights[i]);
    return sums;
}

/// Checked probabilities. They are kept as given too, since dividing by their sum rounds them, and n = 1e15 draws
/// would show that.
template <class Real> struct proportions {
    using W = working<Real>;

    template <class List> proportions(const char* function, const List& list) : given(to_vector<Real>(list)) {
        check_not_empty(function, "probabilities", given.size());
        for (std::size_t i = 0; i < given.size(); ++i) {
            if (!(given[i] >= 0 && given[i] < 2)) check_probability(function, {"probabilities", i}, given[i]);
        }
        check_unit_sum<Real>(function, "probabilities", given);
        total = exact_sum<W>(given);
        normalised = moments().means(W(1));
        from_here = sums_from_each<W>(given);
    }

    [[nodiscard]] cell_moments<Real> moments() const { return {given, total}; }
    [[nodiscard]] W log_at(std::size_t i) const { return log_share<W>(given[i], moments().rest(i)); }

    std::vector<Real> given;
    extended<W> total;
    std::vector<Real> normalised;
    std::vector<W> from_here;
};

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate {

/// One roll of a die: category i with probability p_i. Its moments are those of the categories' indicators.
template <real Real = double> class categorical_distribution {
public:
    using real_type = Real;

    template <number_list List>
    CONJUGATE_PER_TARGET explicit categorical_distribution(const List& probabilities)
        : cache_("categorical_distribution", probabilities) {}

    CONJUGATE_PER_TARGET categorical_distribution(std::initializer_list<std::type_identity_t<Real>> probabilities)
        : cache_("categorical_distribution", probabilities) {}

    [[nodiscard]] const std::vector<Real>& probabilities() const& { return cache_.normalised; }
    [[nodiscard]] std::vector<Real> probabilities() && { return cache_.normalised; }
    [[nodiscard]] std::size_t size() const { return cache_.given.size(); }

    friend bool operator==(const categorical_distribution& p, const categorical_distribution& q) {
        return p.probabilities() == q.probabilities();
    }

    CONJUGATE_COPIES_PER_TARGET(categorical_distribution);

private:
    friend cache_access;
    detail::proportions<Real> cache_;
};

template <number_list List>
categorical_distribution(List) -> categorical_distribution<detail::promoted<detail::element<List>>>;
template <real Real> categorical_distribution(std::initializer_list<Real>) -> categorical_distribution<Real>;
categorical_distribution(std::initializer_list<double>)->categorical_distribution<double>;

} // namespace conjugate

namespace conjugate::inline CONJUGATE_TARGET {

template <real Real> [[nodiscard]] Real logpdf(const categorical_distribution<Real>& d, count x) {
    if (!x.within(std::ssize(d) - 1)) return -detail::infinity<Real>();
    return static_cast<Real>(detail::cache(d).log_at(static_cast<std::size_t>(x.value())));
}

template <real Real> [[nodiscard]] Real pdf(const categorical_distribution<Real>& d, count x) {
    return x.within(std::ssize(d) - 1) ? d.probabilities()[static_cast<std::size_t>(x.value())] : Real(0);
}

template <real Real> [[nodiscard]] std::vector<Real> mean(const categorical_distribution<Real>& d) {
    return d.probabilities();
}

template <real Real> [[nodiscard]] std::vector<Real> variance(const categorical_distribution<Real>& d) {
    return detail::cache(d).moments().variances(1);
}

template <real Real> [[nodiscard]] Real covariance(const categorical_distribution<Real>& d, count i, count j) {
    return detail::cache(d).moments().covariance(1, i, j);
}

/// Whether the roll is category i.
template <real Real>
[[nodiscard]] bernoulli_distribution<Real> marginal(const categorical_distribution<Real>& d, count i) {
    return bernoulli_distribution<Real>(d.probabilities()[i.index("marginal", "i", d.size())]);
}

/// The likeliest category. There is none when several tie.
template <real Real> [[nodiscard]] std::optional<std::size_t> mode(const categorical_distribution<Real>& d) {
    const std::vector<Real>& weights = detail::cache(d).given;
    const auto best = std::max_element(weights.begin(), weights.end());
    if (std::find(best + 1, weights.end(), *best) != weights.end()) return std::nullopt;
    return static_cast<std::size_t>(best - weights.begin());
}

/// In nats.
template <plain_real Real> [[nodiscard]] Real entropy(const categorical_distribution<Real>& d) {
    return static_cast<Real>(detail::categorical_entropy<detail::working<Real>>(detail::cache(d).given));
}

/// E[log(p / q)] under p, in nats; +inf if q rules out what p allows.
template <plain_real Real>
[[nodiscard]] Real kl_divergence(const categorical_distribution<Real>& p, const categorical_distribution<Real>& q) {
    detail::check_size("kl_divergence", "q", q.size(), p.size());
    return static_cast<Real>(
        detail::categorical_divergence<detail::working<Real>>(detail::cache(p).given, detail::cache(q).given));
}

} // namespace conjugate::inline CONJUGATE_TARGET
