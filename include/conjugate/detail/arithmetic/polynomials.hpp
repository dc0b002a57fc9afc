// The polynomials that stand in for series in double. tests/reference/coefficients.py makes the minimax fits.
#pragma once

#include <conjugate/detail/arithmetic/rounding_errors.hpp>

#include <array>
#include <cstddef>

namespace conjugate::detail {

#include <conjugate/detail/arithmetic/horner.ipp>

/// T(w) of atanh_tail.hpp, for |v| <= 1/3; off by 5e-17 at most.
inline constexpr std::array atanh_tail_to_third{
    0.3333333333333333,  0.20000000000005141, 0.14285714283878487, 0.11111111336631192,  0.09090895533399851,
    0.07692767310121142, 0.0665730556261063,  0.05998703704734859, 0.044082580430920816, 0.08067689823769887};

/// The same for |v| <= 1/5; off by 2e-15 at most, which is 6e-17 of the log.
inline constexpr std::array atanh_tail_to_fifth{0.3333333333333333,  0.19999999999770512, 0.14285714396636057,
                                                0.11111093278103347, 0.09092224235238235, 0.07643511163746294,
                                                0.07546163194974097};

// Stirling's remainder: x delta(x) = P(x^2) / Q(x^2), for x >= 1; off by 5e-17 at most.
inline constexpr std::array stirling_numerator{0.007615055307280698, 0.46606535255920695, 4.236682943635711,
                                               12.02585324695366,    13.4694813962238,    6.438582304323527,
                                               1.2751115256744479,   0.08333333333333333};
inline constexpr std::array stirling_denominator{
    0.15878992123557853, 6.657642867446073, 54.672310323232196, 149.13862403280388,
    164.08702909491524,  77.76461956385626, 15.334671641426254, 1.0};

// The remainder of digamma: x^2 (log x - digamma(x) - 1 / 2x) = P(x^2) / Q(x^2), for x >= 1; off by 4e-16 at most.
inline constexpr std::array digamma_numerator{0.017720809795922745, 1.0250612720194658, 8.150136009615514,
                                              20.089443180371447,   19.60166359481683,  8.212382982565709,
                                              1.4352460396694346,   0.08333333333333333};
inline constexpr std::array digamma_denominator{
    0.6100316669667021, 17.948137449930876, 116.00228985777048, 261.5223884017011,
    244.468387722747,   100.23327199195836, 17.32295247602895,  1.0};

// From this x on, five terms of the asymptotic series in 1 / x^2 are off by 3e-17 at most.
inline constexpr double least_for_short_series = 18;
inline constexpr std::array short_stirling_series{1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680,
                                                  1.0 / 1188};                                            // x delta(x)
inline constexpr std::array short_digamma_series{1.0 / 12, -1.0 / 120, 1.0 / 252, -1.0 / 240, 1.0 / 132}; // as above

/// sign^k / (first + k stride)!, for k = 0, 1, ... The first is 0 or 1.
template <std::size_t Size> constexpr std::array<double, Size> taylor_series(int first, int stride, int sign) {
    std::array<double, Size> c{1};
    for (std::size_t k = 1; k < Size; ++k) {
        c[k] = sign * c[k - 1];
        for (int factor = 0; factor < stride; ++factor) c[k] /= ++first;
    }
    return c;
}

inline constexpr auto exp_series = taylor_series<13>(0, 1, 1);  // exp(x), for |x| <= log(2) / 2
inline constexpr auto sine_series = taylor_series<8>(1, 2, -1); // sin(x) / x, in powers of x^2, for |x| <= pi / 4

} // namespace conjugate::detail
