// What the batch forms share. Each checks all of its input first, so that an error leaves `out` as it was. Each takes
// its instruction set as an argument, so that tests and benchmarks can run them all.
#pragma once

#include <conjugate/detail/kernels/dispatch.hpp>

#include <algorithm>

namespace conjugate::detail {

/// The kernels are for doubles throughout.
template <class... T> inline constexpr bool all_double = (std::same_as<std::remove_const_t<T>, double> && ...);

/// Fills `out` with kernel(kernels, scalar) if Vectorised and the set has kernels; otherwise with scalar(i).
template <bool Vectorised, class Out, class Scalar, class Kernel>
void evaluate([[maybe_unused]] isa set, std::span<Out> out, const Scalar& scalar,
              [[maybe_unused]] const Kernel& kernel) {
    if constexpr (Vectorised) {
        if (set != isa::scalar) return with_kernels(set, [&](auto kernels) { kernel(kernels, scalar_form(scalar)); });
    }
    for (std::size_t i = 0; i < out.size(); ++i) out[i] = static_cast<Out>(scalar(i));
}

/// The instruction set, unless a shape is too extreme for the kernels.
template <class Shapes> isa if_suited(isa set, const Shapes& shapes) {
    const auto suits = [](const auto& shape) { return shape >= least_in_lane && shape <= most_in_lane; };
    return std::all_of(shapes.begin(), shapes.end(), suits) ? set : isa::scalar;
}

/// Whether a quick pass finds every value in [least, most]. If not, the caller checks them one by one.
template <class T>
bool quickly_within([[maybe_unused]] isa set, [[maybe_unused]] std::span<T> values, [[maybe_unused]] double least,
                    [[maybe_unused]] double most) {
    bool within = false;
    if constexpr (all_double<T>)
        with_kernels(set, [&](auto kernels) { within = kernels.all_within(values, least, most); });
    return within;
}

} // namespace conjugate::detail
