// Two doubles that add and multiply in one instruction, where the build allows vector code.
#pragma once

#include <conjugate/detail/simd/config.hpp>

#include <cstddef>

namespace conjugate::detail {

#if CONJUGATE_SIMD
using double_pair [[gnu::vector_size(16)]] = double;
#else
struct double_pair {
    double first = 0;
    double second = 0;

    double operator[](std::size_t i) const { return i == 0 ? first : second; }
    friend double_pair operator+(double_pair x, double_pair y) { return {x.first + y.first, x.second + y.second}; }
    friend double_pair operator-(double_pair x, double_pair y) { return {x.first - y.first, x.second - y.second}; }
    friend double_pair operator*(double x, double_pair y) { return {x * y.first, x * y.second}; }
};
#endif

/// The same in a table, since nvcc can put no vector in a constant or a std::vector.
struct alignas(16) constant_pair {
    double first = 0;
    double second = 0;

    /// Also the way to convert: x - double_pair{} is x as a vector.
    CONJUGATE_INLINE friend double_pair operator-(const constant_pair& x, double_pair y) {
        return double_pair{x.first, x.second} - y;
    }
};

} // namespace conjugate::detail
