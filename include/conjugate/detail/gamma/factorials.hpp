// Logs of rising factorials and of multinomial coefficients, over unchecked arguments.
#pragma once

#include <conjugate/detail/gamma/labelled_ratio.hpp>
#include <conjugate/detail/gamma/lanes.hpp>

namespace conjugate::detail {

/// x (x + 1) ... (x + n - 1), for a few factors. They are taken eight at a time, and the last eight are all multiplied
/// out before one product is chosen, since a loop of unknown length costs more than that.
inline double rising_product(double x, std::int64_t n) {
    constexpr std::int64_t at_a_time = 8;
    double product = 1;
    for (double offset = 0;; offset += at_a_time, n -= at_a_time) {
        std::array<double, at_a_time + 1> partial{1};
        CONJUGATE_UNROLL(8)
        for (std::size_t i = 0; i < at_a_time; ++i)
            partial[i + 1] = partial[i] * (x + (offset + static_cast<double>(i)));
        if (n <= at_a_time) return product * partial[static_cast<std::size_t>(n)];
        product *= partial.back();
    }
}

/// lgamma(x + n) - lgamma(x), for x > 0 and n >= 1.
template <class Real> tracked<Real> tracked_log_rising(const Real& x, const Real& n) {
    const Real end = x + n;
    if (x >= 1) {
        const Real remainders = stirling_remainder<Real>(end) - stirling_remainder<Real>(x);
        return tracked<Real>(n * (log(end) - 1)) + times_log_growth<Real>(x - 0.5, n, x) + remainders;
    }
    // Stirling's formula is applied to x + 1, and the first factor is taken apart.
    const Real remainders = stirling_remainder<Real>(end) - stirling_remainder<Real>(x + 1);
    return tracked<Real>((end - 0.5) * log(end) - (n - 1)) + Real(log(x) - (x + 0.5) * log_one_plus<Real>(x)) +
           remainders;
}

template <class Real> inline Real log_rising(const Real& x, std::int64_t n) {
    if constexpr (std::same_as<Real, double>) {
        // The product cannot overflow, and its roundings add up to less than the logs' would.
        constexpr std::int64_t most_factors = 16;
        if (n <= most_factors && x >= least_in_lane && x <= most_in_lane) return log(rising_product(x, n));
    }
    if (n == 0) return Real(0);
    return accurately<Real>([&]<class T>(T) { return tracked_log_rising(T(x), to<T>(n)); });
}

CONJUGATE_BEGIN_CELL_TARGET
namespace across_cells {

/// log_arrangements, below. A count c has (c + 1/2) log(n / c) - delta(c) - log(2 pi n) / 2.
template <class Cells> tracked_double log_arrangements(const Cells& cells, double n) {
    const vec half_log_scale = half_log(splat(2 * std::numbers::pi * n), splat(1));
    const auto size = static_cast<std::size_t>(std::ranges::size(cells));
    return sum_over_cells<whole_term::subtracted>(size, [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const vec cell = at.load(cells, n);
        const vec c = larger(cell, splat(1));
        const tracked<vec> power((2 * c + 1) * half_log_growth(n - c, c));
        return where_positive(cell, power - (stirling_remainder(c) + half_log_scale), vec{});
    });
}

} // namespace across_cells
CONJUGATE_END_CELL_TARGET

/// log(n! / (c_1! ... c_K!)), where the cells sum to n.
template <class Real, class Cells> inline Real log_arrangements(const Cells& cells, std::int64_t n) {
    if (n == 0) return Real(0);
    const auto general = [&]() -> Real { // the product over the cells of C(their sum so far, c)
        compensated<Real> sum;
        for (std::int64_t before = 0; const auto cell : cells) {
            sum += -log_labelled_ratio<Real>(Real(1), to<Real>(before), to<Real>(cell));
            before += static_cast<std::int64_t>(cell);
        }
        return sum.value();
    };
    const auto in_lanes = [&](auto sum) { return across_cells::log_arrangements(cells, sum.hi); };
    return in_lanes_or<Cells>(compensated<Real>{to<Real>(n)}, 0, in_lanes, general);
}

template <class Real> Real log_choose(std::int64_t n, std::int64_t k) {
    return log_arrangements<Real>(std::array{k, n - k}, n);
}

} // namespace conjugate::detail
