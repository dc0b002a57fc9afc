// The ratio of K categories to k, for one census and any K.
#pragma once

#include <conjugate/core/evidence_kind.hpp>
#include <conjugate/detail/gamma/factorials.hpp>
#include <conjugate/detail/gamma/labelled_ratio.hpp>
#include <conjugate/detail/support/checks.hpp>

namespace conjugate::detail {

template <class Real> struct census_ratio {
    census_ratio(const char* function, count draws, count observed, evidence which, const Real& shape)
        : n(checked_count(function, "n", draws)), k(checked_count(function, "k", observed)), kind(which), alpha(shape) {
        if (k > n) fail(function, "k must be at most n = ", n, ", but is ", k);
        if (k == 0 && n > 0) fail(function, "k must be at least 1 after n = ", n, " draws, but is 0");
        if (kind != evidence::replicate && kind != evidence::labelled && kind != evidence::unlabelled)
            fail(function, "kind must be replicate, labelled or unlabelled, but is ", static_cast<int>(kind));
        check_shape(function, "alpha", shape);
        const Real largest_alpha = largest<Real>() * 1e-21; // so that K alpha cannot overflow
        if (alpha > largest_alpha) alpha = largest_alpha;   // the ratio has long since reached its limit
    }

    [[nodiscard]] std::int64_t checked_categories(const char* function, const char* name, count assumed) const {
        const std::int64_t K = checked_count(function, name, assumed);
        if (K < k) fail(function, name, " must be at least k = ", k, ", but is ", K);
        return K;
    }

    /// The sum of the k categories' shapes: the prior's, or for `replicate` the posterior's after the n draws.
    template <class T> [[nodiscard]] T base() const {
        return to<T>(k) * alpha + to<T>(kind == evidence::replicate ? n : 0);
    }

    [[nodiscard]] Real log_at(std::int64_t K) const {
        return accurately<Real>([&]<class T>(T) {
            const tracked<T> named(log_labelled_ratio<T>(base<T>(), to<T>(n), to<T>(K - k) * alpha));
            return kind == evidence::unlabelled ? named + to<T>(log_choose<plain<T>>(K, k)) : named;
        });
    }

    std::int64_t n;
    std::int64_t k;
    evidence kind;
    Real alpha;
};

template <class Alpha, class W = working<common_real<Alpha>>>
W log_census_ratio(const char* function, count n, count k, count K, evidence kind, const Alpha& alpha) {
    const census_ratio<W> census(function, n, k, kind, to<W>(alpha));
    return census.log_at(census.checked_categories(function, "K", K));
}

} // namespace conjugate::detail
