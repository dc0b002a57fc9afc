// What the kernels are handed, whatever their instruction set, and what their source needs to be declared before it.
#pragma once

#include <conjugate/detail/gamma/stirling.hpp>
#include <conjugate/detail/simd/lane_support.hpp>

#include <array>
#include <cstddef>
#include <cstring>
#include <span>
#include <utility>

namespace conjugate::detail {

/// The scalar form, as a function of the element's index. Kernels call it for the elements they cannot do.
class scalar_form {
public:
    template <class Function>
    scalar_form(const Function& f)
        : function_(&f), call_([](const void* function, std::size_t i) -> double {
              return (*static_cast<const Function*>(function))(i);
          }) {}

    double operator()(std::size_t i) const { return call_(function_, i); }

private:
    const void* function_;
    double (*call_)(const void*, std::size_t);
};

/// Eight xoshiro256++ generators (Blackman and Vigna 2021), as word[w][lane]. There are eight on every instruction
/// set, so that a seed means the same stream.
struct lane_generators {
    static constexpr std::size_t lanes = 8;
    std::array<std::array<std::uint64_t, lanes>, 4> word;
};

// The kernels have a `compensated` and a `tracked` of their own, for vectors.
using compensated_double = compensated<double>;
using tracked_double = tracked<double>;

} // namespace conjugate::detail
