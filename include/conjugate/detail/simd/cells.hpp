// When a formula may put its cells in the lanes of a vector.
//
// Such a formula stands in the namespace across_cells, beside its general twin. It has no branches, and holds only for
// doubles within the lanes' bounds. The twin serves every other number type, and the whole range of doubles.
#pragma once

#include <conjugate/detail/simd/cell_walk.hpp>
#include <conjugate/detail/simd/instruction_sets.hpp>

namespace conjugate::detail {

/// Whether a formula in Real over such lists can use the lanes.
template <class Real, class... Lists>
inline constexpr bool has_lane_form = std::same_as<Real, double> &&
                                      (std::ranges::random_access_range<const Lists> && ...);

/// Whether this CPU has the lanes, and numbers from `least` to `most` lie within their bounds.
inline bool suit_cell_lanes(double least, double most) {
    return least >= least_in_lane && most <= most_in_lane && (!CONJUGATE_WIDE_SIMD || best_isa() >= isa::avx2);
}

/// Kept out of line, so that the usual path stays short.
template <class General> CONJUGATE_NOINLINE auto out_of_line(General general) { return general(); }

/// in_lanes(total), where that can be trusted, and otherwise general(). `total` is the sum of the shapes or weights, n
/// that of the counts, and Lists are what the lanes read. A result is not trusted if an input was below the lanes'
/// bounds, or if its terms have cancelled. `in_lanes` is a generic lambda, so it is compiled only where it can run.
template <class... Lists, class Real, class InLanes, class General>
CONJUGATE_INLINE auto in_lanes_or(const compensated<Real>& total, std::int64_t n, InLanes in_lanes, General general) {
    if constexpr (has_lane_form<Real, Lists...>) {
        if (suit_cell_lanes(total.hi, total.hi + to<double>(n))) {
            const tracked<double> sum = in_lanes(total);
            if (sum.magnitude <= sum.tolerated()) [[likely]] {
                if constexpr (std::same_as<decltype(general()), double>)
                    return sum.value;
                else
                    return sum;
            }
        }
    }
    return out_of_line(general);
}

} // namespace conjugate::detail
