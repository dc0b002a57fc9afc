/// @file
/// What the data say with no prior.
#pragma once

#include <conjugate/data/counts.hpp>
#include <conjugate/data/trials.hpp>
#include <conjugate/detail/rows/cells.hpp>
#include <conjugate/distributions/dirichlet_multinomial.hpp>
#include <conjugate/distributions/multinomial.hpp>

namespace conjugate {

/// log(p^s (1 - p)^f): the chance of one ordered sequence with these totals.
/// @cost Constant.
template <real Real> [[nodiscard]] Real log_likelihood(const bernoulli_distribution<Real>& d, const trials& data) {
    using W = detail::working<Real>;
    const auto law = detail::access::law("log_likelihood", d);
    return static_cast<Real>(law.log_sequence_chance(detail::to<W>(data.successes()), detail::to<W>(data.failures())));
}

/// log(p_1^c_1 ... p_K^c_K): the chance of one ordered sequence with these counts.
/// @param data A `counts`, or any list of integers.
/// @throws std::domain_error if the sizes differ, or a count is negative.
/// @cost Linear in the categories.
template <real Real, integer_list Row = counts>
[[nodiscard]] Real log_likelihood(const categorical_distribution<Real>& d, Row&& data) {
    const auto& cells = detail::readable(data);
    detail::checked_draws("log_likelihood", cells, d.size());
    return static_cast<Real>(detail::log_sequence_chance(cells, detail::cache(d).given(), detail::cache(d).total));
}

/// The log of the chance of these totals in any order, so with the binomial coefficient; -inf unless they sum to n.
/// @param d A binomial or a beta-binomial.
/// @param data The successes and the failures.
/// @cost Constant.
template <class Real, template <class> class D>
requires std::same_as<D<Real>, binomial_distribution<Real>> || std::same_as<D<Real>, beta_binomial_distribution<Real>>
[[nodiscard]] Real log_likelihood(const D<Real>& d, const trials& data) {
    return data.total() == d.n() ? logpdf(d, data.successes()) : Real(-detail::infinity<Real>());
}

/// The log of the chance of these counts in any order, so with their coefficient; -inf unless they sum to n.
/// @param d A multinomial or a Dirichlet-multinomial.
/// @param data A `counts`, or any list of integers.
/// @throws std::domain_error if the sizes differ, or a count is negative.
/// @cost Linear in the categories.
template <class Real, template <class> class D, integer_list Row = counts>
requires std::same_as<D<Real>, multinomial_distribution<Real>> ||
    std::same_as<D<Real>, dirichlet_multinomial_distribution<Real>>
[[nodiscard]] Real log_likelihood(const D<Real>& d, Row&& data) {
    const auto& cells = detail::readable(data);
    detail::checked_draws("log_likelihood", cells, d.size());
    return logpdf(d, cells);
}

/// The coin under which the data are likeliest: p = s / n.
/// @throws std::domain_error if there are no trials.
template <real Real = double> [[nodiscard]] bernoulli_distribution<Real> maximum_likelihood(const trials& data) {
    detail::check_some_data("maximum_likelihood", data.total());
    return bernoulli_distribution<Real>(detail::to<Real>(data.successes()) / detail::to<Real>(data.total()));
}

/// The die under which the data are likeliest: p_i = c_i / n.
/// @param data A `counts`, or any list of integers.
/// @throws std::domain_error if there are no draws, or a count is negative.
template <real Real = double, integer_list Row>
[[nodiscard]] categorical_distribution<Real> maximum_likelihood(Row&& data) {
    const auto& cells = detail::readable(data);
    const std::int64_t n = detail::checked_draws("maximum_likelihood", cells, detail::size_of(cells));
    detail::check_some_data("maximum_likelihood", n);
    std::vector<Real> shares = detail::to_vector<Real>(cells);
    for (Real& share : shares) share /= detail::to<Real>(n);
    return categorical_distribution<Real>(detail::own_shares<Real>{std::move(shares)});
}

/// The likeliest die for a brace list of counts, so `{7, 10}` is a die with two faces.
template <real Real = double>
[[nodiscard]] categorical_distribution<Real> maximum_likelihood(std::initializer_list<count> data) {
    return maximum_likelihood<Real>(counts(data));
}

} // namespace conjugate
