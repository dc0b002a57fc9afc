// The vectors in which one call works on several of its cells at once: four lanes on an x86-64 CPU with AVX2, and two
// on other CPUs that have vector code. This avoids <immintrin.h>, which takes longer to compile than a distribution.
#pragma once

#include <conjugate/detail/simd/instruction_sets.hpp>
#include <conjugate/detail/simd/lane_support.hpp>

#include <ranges>
#include <utility>

#if CONJUGATE_WIDE_SIMD
CONJUGATE_BEGIN_TARGET("avx2,fma")
#endif

#if CONJUGATE_SIMD
namespace conjugate::detail::across_cells {

#if CONJUGATE_WIDE_SIMD
using vec [[gnu::vector_size(32)]] = double;
#else
using vec [[gnu::vector_size(16)]] = double;
#endif

#if CONJUGATE_WIDE_SIMD || defined(__aarch64__)
inline constexpr bool has_fma = true;
#else
inline constexpr bool has_fma = false;
#endif

/// The compiler fuses this where it can, but need not.
CONJUGATE_INLINE vec multiply_add(vec a, vec b, vec c) { return a * b + c; }

/// This is always fused. The compiler makes one instruction of it.
CONJUGATE_INLINE vec fused_multiply_add(vec a, vec b, vec c) {
#if CONJUGATE_WIDE_SIMD
    return vec{__builtin_fma(a[0], b[0], c[0]), __builtin_fma(a[1], b[1], c[1]), __builtin_fma(a[2], b[2], c[2]),
               __builtin_fma(a[3], b[3], c[3])};
#else
    return vec{__builtin_fma(a[0], b[0], c[0]), __builtin_fma(a[1], b[1], c[1])};
#endif
}

// clang-format off
#include <conjugate/detail/simd/lanewise.ipp>
#include <conjugate/detail/simd/cells/walk.ipp>
#include <conjugate/detail/simd/cells/formulas.ipp>
#include <conjugate/detail/simd/cells/slopes.ipp>
#include <conjugate/detail/simd/cells/coins.ipp>
// clang-format on

} // namespace conjugate::detail::across_cells
#endif

#if CONJUGATE_WIDE_SIMD
CONJUGATE_END_TARGET
#endif

namespace conjugate::detail {

/// Whether a formula in Real over such lists has a form in cells/formulas.ipp.
template <class Real, class... Lists>
inline constexpr bool has_lane_form = CONJUGATE_SIMD&& std::same_as<Real, double> &&
                                      (std::ranges::random_access_range<const Lists> && ...);

/// Whether this CPU has the lanes, and numbers from `least` to `most` lie within their bounds.
inline bool suit_cell_lanes(double least, double most) {
    return least >= least_in_lane && most <= most_in_lane && (!CONJUGATE_WIDE_SIMD || best_isa() >= isa::avx2);
}

/// Kept out of line, so that the usual path stays short.
template <class Careful> CONJUGATE_NOINLINE auto out_of_line(Careful careful) { return careful(); }

/// quick(lanes), where that can be trusted, and otherwise careful(). The sums of shapes and counts run from `least` to
/// `most`. The lanes decline a shape that is below their bounds, and a result whose terms have cancelled.
template <bool HasLaneForm, class Real, class Quick, class Careful>
CONJUGATE_INLINE tracked<Real> tracked_in_lanes_or([[maybe_unused]] const Real& least,
                                                   [[maybe_unused]] const std::type_identity_t<Real>& most,
                                                   [[maybe_unused]] Quick quick, Careful careful) {
#if CONJUGATE_SIMD
    if constexpr (HasLaneForm) {
        if (suit_cell_lanes(least, most)) {
            const tracked<double> sum = quick(across_cells::lanes_tag{});
            if (sum.magnitude <= sum.tolerated()) [[likely]]
                return sum;
        }
    }
#endif
    return out_of_line(careful);
}

/// The same, for just the value.
template <bool HasLaneForm, class Real, class Quick, class Careful>
CONJUGATE_INLINE Real in_lanes_or(const Real& least, const std::type_identity_t<Real>& most, Quick quick,
                                  Careful careful) {
    return tracked_in_lanes_or<HasLaneForm>(least, most, quick, careful).value;
}

} // namespace conjugate::detail
