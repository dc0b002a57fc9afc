/// @file
/// One quantile of each of many Betas.
#pragma once

#include <conjugate/core/ranges.hpp>
#include <conjugate/detail/batch/quantile.hpp>

namespace conjugate::batch {

/// out[i] = quantile(arms[i], p): a lower or an upper bound on each arm's rate, to rank the arms by.
/// @throws std::domain_error unless the sizes agree, and p lies in [0, 1].
template <arm_list Arms = std::initializer_list<beta_distribution<double>>, contiguous_output Out>
requires plain_real<real_type_of<Arms>>
void quantile(Arms&& arms, const real_type_of<Arms>& p, Out&& out) {
    detail::batch_quantile(detail::best_isa(), detail::readable(arms), p, detail::span_of(out));
}

} // namespace conjugate::batch
