#pragma once

#include <conjugate/detail/kernels/dispatch.hpp>

#include <vector>

/// Every path that this CPU can run, the scalar one first.
inline std::vector<conjugate::detail::isa> supported_instruction_sets() {
    using conjugate::detail::isa;
    std::vector<isa> sets;
    for (const isa set : {isa::scalar, isa::portable, isa::avx2, isa::avx512})
        if (set <= conjugate::detail::best_isa()) sets.push_back(set);
#if defined(CONJUGATE_TEST_EIGHT_LANES)
    if (sets.back() == isa::avx2) sets.push_back(isa::avx512);
#endif
    return sets;
}
