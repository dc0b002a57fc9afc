// What the kernels are handed, whatever their instruction set.
#pragma once

#include <conjugate/detail/arithmetic/log_sum.hpp>

#include <array>
#include <cstddef>
#include <span>

namespace conjugate::inline CONJUGATE_TARGET::detail {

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

} // namespace conjugate::inline CONJUGATE_TARGET::detail
