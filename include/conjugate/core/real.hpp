/// @file
/// The number types that the library accepts.
#pragma once

#include <conjugate/detail/platform/config.hpp>
#include <conjugate/detail/platform/promotion.hpp>

#include <concepts>
#include <limits>
#include <type_traits>

/// Bayesian inference on counts.
namespace conjugate {

/// The built-in types that are supported. Others, such as `std::float128_t`, would not get all their digits.
template <class T>
concept float_double_or_long_double = std::same_as < std::remove_cv_t<T>,
float > || std::same_as<std::remove_cv_t<T>, double> || std::same_as<std::remove_cv_t<T>, long double>;

/// A floating-point type of fixed precision: built in, from Boost.Multiprecision, or a Boost.Math autodiff variable.
template <class T>
concept real = std::numeric_limits<T>::is_specialized && std::numeric_limits<T>::has_infinity &&
               !std::numeric_limits<T>::is_exact &&
               (std::numeric_limits<T>::digits < (std::numeric_limits<int>::max)()) &&
               (std::is_class_v<T> || float_double_or_long_double<T>);

/// A real that carries no derivatives. Iterations and random draws would not get derivatives right.
template <class T>
concept plain_real = real<T> && !requires {
    typename T::root_type;
};

/// `float` or `double`. Quadratures and fits work to the precision of a double, so they refuse finer types.
template <class T>
concept at_most_double = std::same_as<T, float> || std::same_as<T, double>;

/// Any integer type but `bool`.
template <class T>
concept integer = std::integral<T> && !std::same_as<std::remove_cv_t<T>, bool>;

/// A real that is not yet evaluated, as `a + 1` is for some types of Boost.Multiprecision.
template <class T>
concept real_expression = real<typename T::result_type> && std::convertible_to<T, typename T::result_type>;

/// Anything that can stand for a real argument.
template <class T>
concept number = real<T> || integer<T> || real_expression<T>;

/// The type of a result, given the types of its arguments: the finer of the two, with integers counting as `double`.
template <class A, class B = A>
using common_real = decltype(detail::finer_of<decltype(detail::as_real<A>()), decltype(detail::as_real<B>())>());

} // namespace conjugate
