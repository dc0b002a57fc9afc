// Sums of logarithms that know when their terms have cancelled, and the retry that this allows.
#pragma once

#include <conjugate/detail/arithmetic/compensated.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// Terms may be this many times 1 + |result| before a double result risks an error of 1e-14.
inline constexpr double tolerated_cancellation = 16;

/// A value, and the total size of the terms that made it. Its rounding error is a few epsilons of that size.
template <class Real> struct estimate {
    Real value;
    Real magnitude;

    estimate(const Real& term) : value(term), magnitude(abs(term)) {}
    estimate(const Real& sum, const Real& size) : value(sum), magnitude(size) {}

    friend estimate operator+(const estimate& x, const estimate& y) {
        return {x.value + y.value, x.magnitude + y.magnitude};
    }
    estimate operator-() const { return {-value, magnitude}; }

    [[nodiscard]] bool trusted() const {
        return magnitude <= tolerated_cancellation * (1 + abs(value)) && is_finite(value);
    }
};

/// A compensated sum of terms and of half-logs. The half-logs are kept as one product, so they cost one log, and
/// factors that cancel do so without error.
template <class Real> class log_sum {
public:
    void add(const estimate<Real>& term) {
        sum_ += term.value;
        magnitude_ += term.magnitude;
    }
    void add(const Real& term) { add(estimate<Real>(term)); }

    /// Adds log(numerator / denominator) / 2.
    void add_half_log(const Real& numerator, const Real& denominator) {
        const Real ratio = numerator / denominator;
        if (!moderate(ratio)) return add(Real((log(numerator) - log(denominator)) / 2));
        product_ *= ratio;
        if (moderate(product_)) return;
        add(Real(log(product_) / 2));
        product_ = Real(1);
    }

    [[nodiscard]] estimate<Real> total() const {
        return estimate<Real>(sum_.value(), magnitude_) + estimate<Real>(log(product_) / 2);
    }

private:
    static bool moderate(const Real& x) { return x > 1e-100 && x < 1e100; }

    extended<Real> sum_;
    Real magnitude_ = Real(0);
    Real product_ = Real(1);
};

/// Kept out of line, so that the usual path stays short.
template <class Real, class Formula> [[gnu::cold, gnu::noinline]] Real widely(Formula formula) {
    return static_cast<Real>(formula(wider<Real>()).value);
}

/// The first estimate's value, unless it cannot be trusted: then `formula(T())`, computed in a wider T.
template <class Real, class Formula> Real or_wider(const estimate<Real>& first, Formula formula) {
    if constexpr (!std::same_as<wider<Real>, Real>) {
        if (!first.trusted()) return widely<Real>(formula);
    }
    return first.value;
}

/// Runs `formula(T())` in the working type, or in a wider one if its terms cancel or its counts do not fit.
template <class Real, class Formula> working<Real> accurately(Formula formula, std::int64_t largest_count = 0) {
    using W = working<Real>;
    if (!holds_exactly<W>(largest_count)) return widely<W>(formula);
    return or_wider(formula(W()), formula);
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
