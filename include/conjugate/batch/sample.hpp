/// @file
/// Many Beta or Dirichlet draws. They are not the ones that scalar calls would make from the same seed.
#pragma once

#include <conjugate/core/ranges.hpp>
#include <conjugate/detail/batch/sample.hpp>
#include <conjugate/random/sample.hpp>

namespace conjugate::batch {

/// Fills `out` with independent draws.
template <plain_real Real, random_engine Engine, contiguous_output Out>
void sample(const beta_distribution<Real>& d, Engine& engine, Out&& out) {
    detail::batch_sample(detail::best_isa(), d, engine, detail::span_of(out));
}

/// out[i] is a draw from arms[i]: a rate for each arm, as when Thompson sampling picks several.
/// @throws std::domain_error if the sizes differ.
template <arm_list Arms = std::initializer_list<beta_distribution<double>>, random_engine Engine, contiguous_output Out>
requires plain_real<real_type_of<Arms>>
void sample(Arms&& arms, Engine& engine, Out&& out) {
    detail::batch_sample(detail::best_isa(), detail::readable(arms), engine, detail::span_of(out));
}

/// Fills each row of `out` with an independent draw.
/// @throws std::domain_error unless `out` holds whole rows of d.size().
template <plain_real Real, random_engine Engine, contiguous_output Out>
void sample(const dirichlet_distribution<Real>& d, Engine& engine, Out&& out) {
    detail::batch_sample(detail::best_isa(), d, engine, detail::span_of(out));
}

} // namespace conjugate::batch
