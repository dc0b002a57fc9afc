// The functions of lanewise.ipp, for the formulas that put one call's cells in the lanes of a vector.
#pragma once

#include <conjugate/detail/simd/cells.hpp>

namespace conjugate::detail {

/// Stirling's 2 pi. Under the root in a Beta's formulas, the e^2 stands for a term of 1 in their logs.
inline constexpr double two_pi_over_e_squared = 2 * std::numbers::pi / (std::numbers::e * std::numbers::e);

/// What a cell's saddle-point term is a part of; see deviance.hpp.
enum class saddle { mass, density };

/// The cell's share has the power x in a mass, and x - 1 in a density.
template <saddle Kind> inline constexpr int power_deficit = Kind == saddle::density ? 1 : 0;

CONJUGATE_BEGIN_CELL_TARGET
namespace across_cells {
#include <conjugate/detail/gamma/lanewise.ipp>
} // namespace across_cells
CONJUGATE_END_CELL_TARGET

} // namespace conjugate::detail
