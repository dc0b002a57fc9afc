// What lanewise.ipp needs to be declared before it.
#pragma once

#include <conjugate/detail/arithmetic/elementary.hpp>
#include <conjugate/detail/arithmetic/tracked.hpp>
#include <conjugate/detail/simd/config.hpp>

#include <bit>
#include <cstdint>
#include <numbers>

namespace conjugate::detail {

// Within these bounds no product in a lanewise formula overflows or underflows, and every count is exact.
inline constexpr double least_in_lane = 1e-50;
inline constexpr double most_in_lane = 4e15;

/// Proportions whose rounded sum is this near 1 need no closer look. It is under a tenth of what the checks allow.
inline constexpr double plain_unit_sum_error = 1e-9;

/// Stirling's 2 pi. Under the root in a Beta's formulas, the e^2 stands for a term of 1 in their logs.
inline constexpr double two_pi_over_e_squared = 2 * std::numbers::pi / (std::numbers::e * std::numbers::e);

/// What a cell's saddle-point term is a part of; see gamma/deviance.hpp.
enum class saddle { mass, density };

/// The cell's share has the power x in a mass, and x - 1 in a density.
template <saddle Kind> inline constexpr int power_deficit = Kind == saddle::density ? 1 : 0;

} // namespace conjugate::detail
