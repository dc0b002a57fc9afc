// The chance of an ordered sequence of draws, over unchecked cells.
#pragma once

#include <conjugate/detail/densities/cell_densities.hpp>
#include <conjugate/detail/gamma/factorials.hpp>

namespace conjugate::detail {

/// sum c_i log p_i, where 0 log 0 is 0.
template <class Real, class Cells, class LogChance> Real log_sequence_chance(const Cells& cells, LogChance log_chance) {
    compensated<Real> sum;
    std::size_t i = 0;
    for (const std::int64_t c : cells) {
        if (c != 0) sum += to<Real>(c) * log_chance(i);
        ++i;
    }
    return sum.value();
}

/// log(B(alpha + c) / B(alpha)): the mass of the counts, over the number of their orders. Both logs are negative, so
/// nothing cancels.
template <class Real, class Cells, class Shapes>
Real log_sequence_mass(const Cells& cells, std::int64_t n, const Shapes& alphas) {
    return log_compound<Real>(cells, n, alphas) - log_arrangements<plain<Real>>(cells, n);
}

} // namespace conjugate::detail
