// What arrays.ipp needs to be declared before it.
#pragma once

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

} // namespace conjugate::detail
