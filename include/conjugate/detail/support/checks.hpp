// The checks of arguments. Each names the function and the argument, and is written so that NaN fails it.
#pragma once

#include <conjugate/core/count.hpp>
#include <conjugate/detail/support/error.hpp>
#include <conjugate/detail/support/lists.hpp>

namespace conjugate::detail {

template <class Real> void check_number(const char* function, const argument& what, const Real& x) {
    if (is_nan(x)) fail(function, what, " must be a number, but is ", x);
}

template <class Real> void check_probability(const char* function, const argument& what, const Real& x) {
    if (!(x >= 0 && x <= 1)) fail(function, what, " must lie in [0, 1], but is ", x);
}

inline void check_open_probability(const char* function, const char* name, double x) {
    if (!(x > 0 && x < 1)) fail(function, name, " must lie strictly between 0 and 1, but is ", x);
}

inline void check_size(const char* function, const char* name, std::size_t size, std::size_t expected) {
    if (size != expected) fail(function, name, " must have size ", expected, ", but has size ", size);
}

inline void check_not_empty(const char* function, const char* name, std::size_t size) {
    if (size == 0) fail(function, name, " must have at least one element, but is empty");
}

inline void check_some_data(const char* function, std::int64_t total) {
    if (total == 0)
        fail(function, "data has a total of 0, which every probability fits equally well; "
                       "supply at least one observation, or use posterior with a prior");
}

// Shapes

template <class Real> void check_shape(const char* function, const argument& what, const Real& x) {
    if (!(x > 0 && x <= largest<Real>())) fail(function, what, " must be positive and finite, but is ", x);
}

template <class Real> [[noreturn]] void refuse_total_shape(const char* function, const Real& total) {
    fail(function, "the shapes must have a finite sum, but it is ", total);
}

template <class Real> void check_total_shape(const char* function, const Real& total) {
    if (!is_finite(total)) refuse_total_shape(function, total);
}

template <class Real>
[[noreturn]] CONJUGATE_RARELY_CALLED void refuse_shape_pair(const char* function, Real alpha, Real beta) {
    check_shape(function, "alpha", alpha);
    check_shape(function, "beta", beta);
    refuse_total_shape<Real>(function, alpha + beta);
}

template <class Real>
CONJUGATE_INLINE void check_shape_pair(const char* function, const Real& alpha, const Real& beta) {
    if (!(alpha > 0 && beta > 0 && alpha + beta <= largest<Real>())) refuse_shape_pair(function, alpha, beta);
}

template <class Real, class Range> std::vector<Real> checked_shapes(const char* function, const Range& alphas) {
    std::vector<Real> shapes = to_vector<Real>(alphas);
    check_not_empty(function, "alphas", shapes.size());
    for (std::size_t i = 0; i < shapes.size(); ++i) check_shape(function, {"alphas", i}, shapes[i]);
    return shapes;
}

// Scores

// Within these sizes, a score can be squared, or lifted by any ratio, and stay in the range of a double.
inline constexpr double least_score = 1e-100;
inline constexpr double largest_score = 1e100;

template <class Real> void check_score(const char* function, const argument& what, Real score) {
    const double size = abs(score);
    if (is_nan(size) || size > largest_score || (size > 0 && size < least_score))
        fail(function, what, " must be finite, and 0 or of a size from 1e-100 to 1e100, but is ", score);
}

// Counts. Each is checked in 64 bits before it becomes a size_t, which may have only 32.

[[noreturn]] CONJUGATE_RARELY_CALLED inline void refuse_count(const char* function, argument what, count n) {
    if (n.negative()) fail(function, what, " must not be negative, but is ", n.value());
    fail(function, what, " must be at most 2^63 - 1, but is ", static_cast<std::uint64_t>(n.value()));
}

CONJUGATE_INLINE std::int64_t checked_count(const char* function, const argument& what, count n) {
    if (!n.within(count::max)) refuse_count(function, what, n);
    return n.value();
}

[[noreturn]] CONJUGATE_RARELY_CALLED inline void refuse_index(const char* function, argument what, count index,
                                                              std::size_t size) {
    fail(function, what, " must be below ", size, ", but is ", checked_count(function, what, index));
}

CONJUGATE_INLINE std::size_t checked_index(const char* function, const argument& what, count index, std::size_t size) {
    const auto position = static_cast<std::uint64_t>(index.value()); // a negative one is then past any size
    if (position >= size) refuse_index(function, what, index, size);
    return static_cast<std::size_t>(position);
}

/// The length of an array of T.
template <class T> std::size_t checked_length(const char* function, const argument& what, count length) {
    constexpr std::int64_t most = (std::numeric_limits<std::ptrdiff_t>::max)() / std::ptrdiff_t{sizeof(T)};
    if (checked_count(function, what, length) > most)
        fail(function, what, " must be at most ", most, " to fit in memory, but is ", length.value());
    return static_cast<std::size_t>(length.value());
}

inline std::int64_t checked_sum(const char* function, std::int64_t total, std::int64_t more) {
    if (more > count::max - total)
        fail(function, "the total must be at most 2^63 - 1, but ", total, " + ", more, " is past it");
    return total + more;
}

/// The sum of a list of counts, or an error that names the bad one.
template <class Cells> std::int64_t checked_total(const char* function, const argument& what, const Cells& cells) {
    std::int64_t total = 0;
    std::size_t i = 0;
    for (const count cell : cells) {
        if (!cell.within(count::max)) checked_count(function, what[i], cell);
        total = checked_sum(function, total, cell.value());
        ++i;
    }
    return total;
}

/// The same for a list that must have that size.
template <class Cells>
std::int64_t checked_row_total(const char* function, const char* name, const Cells& cells, std::size_t size) {
    check_size(function, name, size_of(cells), size);
    return checked_total(function, name, cells);
}

} // namespace conjugate::detail
