/// @file
/// What the data say with no prior.
#pragma once

#include <conjugate/data/counts.hpp>
#include <conjugate/data/trials.hpp>
#include <conjugate/distributions/categorical.hpp>

namespace conjugate {

/// log(p^s (1 - p)^f): the chance of one ordered sequence with these totals.
/// @cost Constant.
template <real Real> [[nodiscard]] Real log_likelihood(const bernoulli_distribution<Real>& d, const trials& data) {
    using W = detail::working<Real>;
    const auto law = detail::access::law("log_likelihood", d);
    return static_cast<Real>(law.log_sequence_chance(detail::to<W>(data.successes()), detail::to<W>(data.failures())));
}

/// log(p_1^c_1 ... p_K^c_K): the chance of one ordered sequence with these counts.
/// @throws std::domain_error if the sizes differ.
/// @cost Linear in the categories.
template <real Real> [[nodiscard]] Real log_likelihood(const categorical_distribution<Real>& d, const counts& data) {
    detail::check_size("log_likelihood", "data", data.size(), d.size());
    return static_cast<Real>(detail::log_sequence_chance(data, detail::cache(d).given, detail::cache(d).total));
}

/// The coin under which the data are likeliest: p = s / n.
/// @throws std::domain_error if there are no trials.
template <real Real = double> [[nodiscard]] bernoulli_distribution<Real> maximum_likelihood(const trials& data) {
    detail::check_some_data("maximum_likelihood", data.total());
    return bernoulli_distribution<Real>(detail::to<Real>(data.successes()) / detail::to<Real>(data.total()));
}

/// The die under which the data are likeliest: p_i = c_i / n.
/// @throws std::domain_error if there are no draws.
template <real Real = double> [[nodiscard]] categorical_distribution<Real> maximum_likelihood(const counts& data) {
    detail::check_some_data("maximum_likelihood", data.total());
    return categorical_distribution<Real>(detail::tabulate<Real>(data.size(), [&](std::size_t i) -> Real {
        return detail::to<Real>(data[i]) / detail::to<Real>(data.total());
    }));
}

} // namespace conjugate
