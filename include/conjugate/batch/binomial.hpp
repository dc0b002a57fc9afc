/// @file
/// The binomial masses of many groups.
#pragma once

#include <conjugate/data/trials.hpp>
#include <conjugate/detail/batch/binomial.hpp>
#include <conjugate/distributions/binomial.hpp>

namespace conjugate::batch {

/// out[i] = logpdf(binomial_distribution(groups[i].total(), p), groups[i].successes())
/// @throws std::domain_error unless the sizes agree, and p lies in [0, 1].
template <number P, contiguous_groups Groups = std::initializer_list<trials>, contiguous_output Out>
void binomial_logpdf(const P& p, const Groups& groups, Out&& out) {
    using Real = common_real<P, element_of<Out>>;
    detail::batch_binomial_logpdf(detail::best_isa(), detail::to<Real>(p), detail::span_of(groups),
                                  detail::span_of(out));
}

} // namespace conjugate::batch
