// A real of about 31 digits, as the sum of two doubles (Dekker 1971). It serves wherever a double has too few digits,
// and is the same on every platform, as long double is not. Boost's cpp_double_double needs Boost 1.89.
#pragma once

#include <conjugate/detail/arithmetic/atanh_tail.hpp>
#include <conjugate/detail/arithmetic/compensated.hpp>

#include <cfloat>
#include <compare>

namespace conjugate::detail {
class double_double;
}

/// Its range is a double's. Near the bottom of that range, so is its precision.
template <> struct std::numeric_limits<conjugate::detail::double_double> : std::numeric_limits<double> {
    static constexpr int digits = 2 * DBL_MANT_DIG - 3; // a few bits go in each operation
    static constexpr int digits10 = 30;
    static constexpr double epsilon() { return 0x1p-102; }
};

namespace conjugate::detail {

class double_double {
public:
    double_double() = default;

    template <std::floating_point Real> double_double(Real x) : parts_{static_cast<double>(x)} {}

    template <integer Integer> double_double(Integer n) : parts_{static_cast<double>(n)} {
        if constexpr (std::numeric_limits<Integer>::digits > DBL_MANT_DIG) {
            const Integer low = n % (Integer{1} << 32);
            *this = double_double({static_cast<double>(n - low), static_cast<double>(low)});
        }
    }

    explicit double_double(const compensated<double>& x) : parts_(compensated<double>{x.hi} + x.lo) {}

    /// The nearest double, and what that leaves over.
    [[nodiscard]] const compensated<double>& parts() const { return parts_; }

    template <std::floating_point Real> explicit operator Real() const { return static_cast<Real>(parts_.hi); }

    /// For a whole number in [0, 2^63).
    explicit operator std::int64_t() const {
        const auto correction = static_cast<std::uint64_t>(static_cast<std::int64_t>(parts_.lo));
        return static_cast<std::int64_t>(static_cast<std::uint64_t>(parts_.hi) + correction);
    }

    friend bool operator==(const double_double& x, const double_double& y) { return (x <=> y) == 0; }
    friend std::partial_ordering operator<=>(const double_double& x, const double_double& y) {
        return x.parts_.hi == y.parts_.hi ? x.parts_.lo <=> y.parts_.lo : x.parts_.hi <=> y.parts_.hi;
    }

    double_double operator-() const {
        double_double negative;
        negative.parts_ = {-parts_.hi, -parts_.lo};
        return negative;
    }

    // These three are out of line, since copies of them at each use would be half of a density's code.
    CONJUGATE_NOINLINE friend double_double operator+(double_double x, double_double y) {
        return double_double(compensated<double>{x.parts_.hi, x.parts_.lo + y.parts_.lo} + y.parts_.hi);
    }

    friend double_double operator-(const double_double& x, const double_double& y) { return x + -y; }

    CONJUGATE_NOINLINE friend double_double operator*(double_double x, double_double y) {
        const double rounded = x.parts_.hi * y.parts_.hi;
        return is_finite(rounded) ? double_double(x.parts_ * y.parts_) : rounded;
    }

    CONJUGATE_NOINLINE friend double_double operator/(double_double x, double_double y) {
        const double rounded = x.parts_.hi / y.parts_.hi;
        return rounded != 0 && is_finite(rounded * y.parts_.hi) ? double_double(x.parts_ / y.parts_) : rounded;
    }

    double_double& operator+=(const double_double& y) { return *this = *this + y; }
    double_double& operator-=(const double_double& y) { return *this = *this - y; }
    double_double& operator*=(const double_double& y) { return *this = *this * y; }
    double_double& operator/=(const double_double& y) { return *this = *this / y; }

private:
    compensated<double> parts_;
};

/// Its own digits are enough for a residual.
inline double_double minus_product(const double_double& x, const double_double& a, const double_double& b) {
    return x - a * b;
}

inline double_double abs(const double_double& x) { return x.parts().hi < 0 ? -x : x; }

inline double_double floor(const double_double& x) {
    const double whole = std::floor(x.parts().hi);
    return double_double({whole, whole == x.parts().hi ? std::floor(x.parts().lo) : 0});
}

/// With x = 2^k m, where m is within a factor of sqrt(2) of 1, log x = k log 2 + 2 atanh((m - 1) / (m + 1)).
inline double_double log(const double_double& x) {
    const auto [hi, lo] = x.parts();
    if (!(hi > 0 && is_finite(hi))) return std::log(hi);
    constexpr double root_half = 0.7071067811865476;
    const double_double log_2({0.6931471805599453, 2.3190468138462996e-17});
    int k = 0;
    const double fraction = std::frexp(hi, &k);
    if (fraction < root_half) --k;
    const double_double m({std::ldexp(hi, -k), std::ldexp(lo, -k)});
    const double_double v = (m - 1) / (m + 1);
    return k * log_2 + 2 * v * (1 + atanh_tail<double_double>(v * v));
}

/// The double's result, times the exponential of the little that its log falls short of x.
inline double_double exp(const double_double& x) {
    const double rounded = std::exp(x.parts().hi);
    if (!is_normal(rounded)) return rounded;
    const double_double shortfall = x - log(double_double(rounded));
    return rounded * (1 + shortfall * (1 + shortfall / 2));
}

/// The type for a second attempt, when terms cancel or a count has more digits than Real. Only double has one.
template <class Real> using wider = std::conditional_t<std::same_as<Real, double>, double_double, Real>;

/// Whether Real holds every integer up to n.
template <class Real> constexpr bool holds_exactly(std::int64_t n) {
    return !std::same_as<Real, double> || n <= std::int64_t{1} << DBL_MANT_DIG;
}

} // namespace conjugate::detail
