// The log of a product of many factors.
#pragma once

#include <conjugate/detail/arithmetic/elementary.hpp>
#include <conjugate/detail/arithmetic/tracked.hpp>

namespace conjugate::detail {

/// sqrt(numerator / denominator) e^exponent: the form of what Stirling's formula leaves of a gamma function.
template <class Real> struct root_factor {
    Real numerator;
    Real denominator;
    Real exponent;
};

/// A compensated sum of logs. Square roots are kept as one product, so that they cost one log, and those that cancel
/// do so without error.
template <class Real> class log_sum {
public:
    void add(const tracked<Real>& term) {
        sum_ += term.value;
        magnitude_ += term.magnitude;
    }
    void add(const Real& term) { add(tracked<Real>(term)); }

    /// Adds log(numerator / denominator) / 2.
    void add_half_log(const Real& numerator, const Real& denominator) {
        const Real ratio = numerator / denominator;
        if (!moderate(ratio)) return add(Real((log(numerator) - log(denominator)) / 2));
        product_ *= ratio;
        if (moderate(product_)) return;
        add(Real(log(product_) / 2));
        product_ = Real(1);
    }

    /// Adds log(numerator / denominator).
    void add_log(const Real& numerator, const Real& denominator) {
        for (int half = 0; half < 2; ++half) add_half_log(numerator, denominator);
    }

    void add_log(const root_factor<Real>& factor) {
        add(factor.exponent);
        add_half_log(factor.numerator, factor.denominator);
    }

    void subtract_log(const root_factor<Real>& factor) {
        add_log({factor.denominator, factor.numerator, -factor.exponent});
    }

    void negate() {
        sum_ = {-sum_.hi, -sum_.lo};
        product_ = 1 / product_;
    }

    [[nodiscard]] tracked<Real> total() const {
        return tracked<Real>(sum_.value(), magnitude_) + tracked<Real>(log(product_) / 2);
    }

private:
    /// Whether a product of two such numbers is far from overflow and underflow.
    static bool moderate(const Real& x) { return x > 1e-100 && x < 1e100; }

    compensated<Real> sum_;
    Real magnitude_ = Real(0);
    Real product_ = Real(1);
};

} // namespace conjugate::detail
