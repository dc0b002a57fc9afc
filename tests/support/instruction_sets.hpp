#pragma once

#include <conjugate/detail/simd/instruction_sets.hpp>

#include <vector>

/// Every path that this CPU can run, the scalar one first.
inline std::vector<conjugate::detail::isa> supported_instruction_sets() {
    using conjugate::detail::isa;
    std::vector<isa> sets;
    for (const isa set : {isa::scalar, isa::portable, isa::avx2, isa::avx512})
        if (set <= conjugate::detail::best_isa()) sets.push_back(set);
    return sets;
}
