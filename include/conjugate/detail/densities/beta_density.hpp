// The Beta density in saddle-point form: its value at the mean, times what it loses on the way from there.
#pragma once

#include <conjugate/detail/gamma/deviance.hpp>
#include <conjugate/detail/gamma/stirling.hpp>

namespace conjugate::detail {

/// The shapes, and the normaliser: the density at the mean is (a + b) sqrt(scale_squared) e^remainder.
template <class Real> struct beta_density {
    Real a;
    Real b;
    compensated<Real> total;
    Real scale_squared; // (a + b) / (2 pi a b), for shapes of 1 or more
    Real remainder;

    CONJUGATE_INLINE beta_density(const Real& first, const Real& second)
        : a(first), b(second), total(compensated<Real>{first} + second), scale_squared(0), remainder(0) {
        const auto [least, most] = in_order(a, b);
        const factorial_parts<Real> lesser(least);
        const factorial_parts<Real> greater(most);
        const factorial_parts<Real> both(total.hi);
        const bool product_is_finite = lesser.base < 1e100 && greater.base < 1e200;
        scale_squared = product_is_finite ? Real(both.base / (two_pi<Real>() * lesser.base * greater.base))
                                          : Real(both.base / greater.base / two_pi<Real>() / lesser.base);
        remainder = both.remainder - greater.remainder - lesser.remainder;
    }

    [[nodiscard]] beta_density mirrored() const {
        beta_density other = *this;
        other.a = b;
        other.b = a;
        return other;
    }

    [[nodiscard]] std::array<Real, 2> shapes() const { return {a, b}; }

    /// a - (a + b) x, rounded only at the end.
    [[nodiscard]] Real residual(const unit_point<Real>& at) const {
        return at.x <= at.y ? total.residual(a, at.x) : Real(-total.residual(b, at.y));
    }

    [[nodiscard]] tracked<Real> log_at_mean() const {
        const Real square = total.hi * total.hi * scale_squared;
        if (is_normal(square)) return Real(remainder + log(square) / 2);
        return Real(remainder + (log(total.hi) + log(scale_squared) / 2));
    }

    [[nodiscard]] tracked<Real> log_at(const unit_point<Real>& at) const {
        return log_at_mean() + log_saddle_pair<saddle::density>(a, b, total.hi, at, residual(at));
    }

    /// The log-density at x, less that at the mean. x itself is exact, which saves a branch that the CPU cannot guess.
    [[nodiscard]] CONJUGATE_INLINE tracked<Real> log_over_mean(const Real& x) const {
        const Real from_mean = total.residual(a, x);
#if CONJUGATE_SIMD
        if constexpr (std::same_as<Real, double>) {
            if (3 * abs(from_mean) < smaller(a, b) - 1 && total.hi <= most_in_lane) {
                const double_pair terms =
                    paired::log_saddle_in_bulk(double_pair{a, b}, double_pair{from_mean, -from_mean});
                return terms[0] + terms[1];
            }
        }
#endif
        const auto at = unit_point<Real>::at(x);
        // The rounding error of a tiny product is not kept, so there the residual must come from the nearer end.
        return log_saddle_pair<saddle::density>(a, b, total.hi, at,
                                                total.hi < least_in_lane ? residual(at) : from_mean);
    }
};

/// The same for a distribution, which will be asked about many points.
template <class Real> struct fixed_beta_density : beta_density<Real> {
    /// Whether the shapes and log B are so small that the terms of the plain formulas cannot cancel much.
    bool is_plain = false;
    Real log_beta = Real(0); // known only if so

    CONJUGATE_INLINE fixed_beta_density(const Real& first, const Real& second) : beta_density<Real>(first, second) {
#if CONJUGATE_SIMD
        constexpr double largest_plain_total = 24;
        constexpr double largest_plain_log_beta = 12;
        if constexpr (std::same_as<Real, double>) {
            if (this->total.hi > largest_plain_total || smaller(first, second) < least_in_lane) return;
            const double_pair shapes{first, second};
            const double_pair log_powers =
                (2 - 2 * shapes) * paired::half_log_growth(double_pair{second, first}, shapes);
            log_beta = log_powers[0] + log_powers[1] - this->log_at_mean().value;
            is_plain = abs(log_beta) <= largest_plain_log_beta;
        }
#endif
    }
};

/// The log-density at any number x, in saddle-point form.
template <class Real> inline Real log_saddle_beta_density(const beta_density<Real>& shapes, const Real& x) {
    if (x < 0 || x > 1) return -infinity<Real>();
    const tracked<Real> over_mean = shapes.log_over_mean(x); // first, so that the CPU overlaps it with the log below
    return retried_if_cancelled(over_mean + shapes.log_at_mean(), [&]<class T>(T) {
        const beta_density<T> finer(shapes.a, shapes.b);
        return finer.log_over_mean(T(x)) + finer.log_at_mean();
    });
}

/// The same, or by the plain formula where that is as good.
template <class Real> CONJUGATE_INLINE Real log_beta_density(const fixed_beta_density<Real>& shapes, const Real& x) {
    if (shapes.is_plain && x > 0 && x < 1)
        return (shapes.a - 1) * log(x) + (shapes.b - 1) * log(1 - x) - shapes.log_beta;
    return log_saddle_beta_density(shapes, x);
}

} // namespace conjugate::detail
