// How the library's functions reach what a public class has worked out in advance, which is no part of its interface.
#pragma once

#include <conjugate/detail/platform/config.hpp>

#include <utility>

namespace conjugate::detail {

/// A class befriends this, and keeps its private work in `cache_`.
struct access {
    template <class Owner> static const auto& cache(const Owner& owner) { return owner.cache_; }

    /// The law of a distribution of one number; see densities/univariate.hpp.
    template <class Distribution> static decltype(auto) law(const char* function, const Distribution& d) {
        return d.law(function);
    }
};

template <class Owner> const auto& cache(const Owner& owner) { return access::cache(owner); }

/// A T whose moves are copies. A move would empty a distribution's lists, and an empty distribution is not valid.
template <class T> class never_emptied : public T {
public:
    using T::T;

    never_emptied(const never_emptied&) = default;
    ~never_emptied() = default;

    never_emptied& operator=(never_emptied other) noexcept {
        T::operator=(std::move(other));
        return *this;
    }
};

/// A T that a move leaves as T(), where T's own move would copy its totals but take its lists.
template <class T> struct emptied_by_move : T {
    emptied_by_move() = default;
    emptied_by_move(const emptied_by_move&) = default;
    emptied_by_move(emptied_by_move&& other) noexcept : T(std::exchange<T>(other, T())) {}
    ~emptied_by_move() = default;

    emptied_by_move& operator=(emptied_by_move other) noexcept {
        T::operator=(std::move(other));
        return *this;
    }
};

} // namespace conjugate::detail
