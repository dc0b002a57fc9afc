/// @file
/// Which vector code runs.
#pragma once

#include <conjugate/detail/simd/instruction_sets.hpp>

namespace conjugate::batch {

/// The kernels that the batch forms use for doubles here: "avx512", "avx2", "sse2", "neon" or "scalar".
[[nodiscard]] inline std::string_view instruction_set() { return detail::name_of(detail::best_isa()); }

} // namespace conjugate::batch
