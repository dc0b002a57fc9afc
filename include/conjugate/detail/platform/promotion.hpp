// The real type that two arguments have in common.
#pragma once

#include <conjugate/detail/platform/config.hpp>

#include <concepts>
#include <limits>

namespace conjugate::detail {

/// The real type that one argument counts as.
template <class T> auto as_real() {
    if constexpr (std::integral<T>)
        return double();
    else if constexpr (std::numeric_limits<T>::is_specialized)
        return T();
    else
        return typename T::result_type(); // an expression of Boost.Multiprecision
}

/// Of two real types, a class wins over a built-in type, and otherwise the finer one does.
template <class A, class B> auto finer_of() {
    if constexpr (std::same_as<A, B> || (!std::floating_point<A> && std::floating_point<B>))
        return A();
    else if constexpr (std::floating_point<A> && !std::floating_point<B>)
        return B();
    else
        return as_real<decltype(A() + B())>();
}

} // namespace conjugate::detail
