// n draws showed k categories. How does a symmetric Dirichlet over K >= k fare against one over just those k?
#pragma once

#include <conjugate/data/frequencies.hpp>
#include <conjugate/detail/gamma/labelled_ratio.hpp>
#include <conjugate/special/factorials.hpp>

namespace conjugate {

/// What is being predicted, and from which belief.
enum class evidence {
    replicate, ///< the same counts again, from the posterior; it uses the data twice, so it is no Bayes factor
    labelled,  ///< the counts, from the prior, with all K categories named beforehand
    unlabelled ///< the counts, from the prior, with any k of the K being the ones seen
};

} // namespace conjugate

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// A checked census, and the ratio for any K >= k.
template <class Real> struct census_ratio {
    census_ratio(const char* function, count draws, count observed, evidence which, const Real& shape)
        : n(draws.checked(function, "n")), k(observed.checked(function, "k")), kind(which), alpha(shape) {
        if (k > n) fail(function, "k must be at most n = ", n, ", but is ", k);
        if (k == 0 && n > 0) fail(function, "k must be at least 1 after n = ", n, " draws, but is 0");
        if (kind != evidence::replicate && kind != evidence::labelled && kind != evidence::unlabelled)
            fail(function, "kind must be replicate, labelled or unlabelled, but is ", static_cast<int>(kind));
        check_shape(function, "alpha", shape);
        // The ratio has long since reached its limit here, and K alpha cannot overflow.
        if (alpha > largest<working<Real>>() * 1e-21) alpha = largest<working<Real>>() * 1e-21;
    }

    [[nodiscard]] std::int64_t checked_categories(const char* function, const char* name, count assumed) const {
        const std::int64_t K = assumed.checked(function, name);
        if (K < k) fail(function, name, " must be at least k = ", k, ", but is ", K);
        return K;
    }

    /// The total shape of the k categories, in the belief that predicts.
    template <class W> [[nodiscard]] W base() const {
        return to<W>(k) * alpha + to<W>(kind == evidence::replicate ? n : 0);
    }

    [[nodiscard]] working<Real> log_at(std::int64_t K) const {
        return accurately<Real>([&]<class W>(W) {
            const estimate<W> named(log_dilution<W>(base<W>(), to<W>(n), to<W>(K - k) * alpha));
            return kind == evidence::unlabelled ? named + estimate<W>(to<W>(log_choose<plain<W>>(K, k).value)) : named;
        });
    }

    std::int64_t n;
    std::int64_t k;
    evidence kind;
    working<Real> alpha;
};

template <class Alpha>
working<promoted<Alpha>> log_ratio(const char* function, count n, count k, count K, evidence kind, const Alpha& alpha) {
    const census_ratio<promoted<Alpha>> census(function, n, k, kind, to<promoted<Alpha>>(alpha));
    return census.log_at(census.checked_categories(function, "K", K));
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET {

/// The log of the evidence with K categories over the evidence with k. With a = k alpha and A = K alpha:
///   replicate    Gamma(n + A) Gamma(2n + a) / (Gamma(2n + A) Gamma(n + a))
///   labelled     Gamma(A) Gamma(n + a) / (Gamma(a) Gamma(n + A))
///   unlabelled   C(K, k) times labelled
template <number Alpha = double>
[[nodiscard]] detail::promoted<Alpha> log_marginal_likelihood_ratio(count n, count k, count K, evidence kind,
                                                                    const Alpha& alpha = 1) {
    return static_cast<detail::promoted<Alpha>>(
        detail::log_ratio("log_marginal_likelihood_ratio", n, k, K, kind, alpha));
}

/// The same, from the total and the number observed of a census.
template <number Alpha = double, counts_or_frequencies Census = counts>
[[nodiscard]] detail::promoted<Alpha> log_marginal_likelihood_ratio(const Census& data, count K, evidence kind,
                                                                    const Alpha& alpha = 1) {
    return log_marginal_likelihood_ratio(data.total(), data.observed(), K, kind, alpha);
}

template <number Alpha = double>
[[nodiscard]] detail::promoted<Alpha> marginal_likelihood_ratio(count n, count k, count K, evidence kind,
                                                                const Alpha& alpha = 1) {
    using std::exp;
    return static_cast<detail::promoted<Alpha>>(
        exp(detail::log_ratio("marginal_likelihood_ratio", n, k, K, kind, alpha)));
}

template <number Alpha = double, counts_or_frequencies Census = counts>
[[nodiscard]] detail::promoted<Alpha> marginal_likelihood_ratio(const Census& data, count K, evidence kind,
                                                                const Alpha& alpha = 1) {
    return marginal_likelihood_ratio(data.total(), data.observed(), K, kind, alpha);
}

} // namespace conjugate::inline CONJUGATE_TARGET
