// What the data say with no prior.
#pragma once

#include <conjugate/data/counts.hpp>
#include <conjugate/data/trials.hpp>
#include <conjugate/distributions/categorical.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// sum c_i log p_i, where 0 log 0 is 0.
template <class W, class Cells, class LogChance> W log_sequence_chance(const Cells& cells, LogChance log_chance) {
    extended<W> sum;
    std::size_t i = 0;
    for (const std::int64_t c : cells) {
        if (c != 0) sum += to<W>(c) * log_chance(i);
        ++i;
    }
    return sum.value();
}

inline void check_some_data(std::int64_t total) {
    if (total == 0)
        fail("maximum_likelihood", "data has a total of 0, which every probability fits equally well; "
                                   "supply at least one observation, or use posterior with a prior");
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET {

/// log(p^s (1 - p)^f): the chance of one ordered sequence with these totals.
template <real Real> [[nodiscard]] Real log_likelihood(const bernoulli_distribution<Real>& d, const trials& data) {
    using W = detail::working<Real>;
    const auto chances = detail::weights_of(d);
    return static_cast<Real>(detail::log_sequence_chance<W>(
        detail::cells_of(data), [&](std::size_t i) { return detail::log_share<W>(chances[i], chances[1 - i]); }));
}

/// log(p_1^c_1 ... p_K^c_K): the chance of one ordered sequence with these counts.
template <real Real> [[nodiscard]] Real log_likelihood(const categorical_distribution<Real>& d, const counts& data) {
    detail::check_size("log_likelihood", "data", data.size(), d.size());
    return static_cast<Real>(detail::log_sequence_chance<detail::working<Real>>(
        data, [&](std::size_t i) { return detail::cache(d).log_at(i); }));
}

/// The coin under which the data are likeliest: p = s / n.
template <real Real = double> [[nodiscard]] bernoulli_distribution<Real> maximum_likelihood(const trials& data) {
    detail::check_some_data(data.total());
    return bernoulli_distribution<Real>(detail::to<Real>(data.successes()) / detail::to<Real>(data.total()));
}

/// The die under which the data are likeliest: p_i = c_i / n.
template <real Real = double> [[nodiscard]] categorical_distribution<Real> maximum_likelihood(const counts& data) {
    detail::check_some_data(data.total());
    return categorical_distribution<Real>(detail::tabulate<Real>(data.size(), [&](std::size_t i) -> Real {
        return detail::to<Real>(data[i]) / detail::to<Real>(data.total());
    }));
}

} // namespace conjugate::inline CONJUGATE_TARGET
