/// @file
/// What is each group's rate? The groups show how such rates are spread, and each is pulled towards the others.
#pragma once

#include <conjugate/core/estimate.hpp>
#include <conjugate/data/trials.hpp>
#include <conjugate/detail/shrink/all_groups.hpp>

namespace conjugate {

/// Each group's rate and its interval, with the common prior integrated out.
///
/// Most rates are drawn from Beta(mu A, (1 - mu) A), where mu is uniform and A has the density (1 + A)^(-3/2) / 2. With
/// chance 1/200 a group stands apart, and has 1 / sqrt(mu (1 - mu)) in place of A. So a group whose counts are far
/// from all the others' keeps its own rate. Its posterior is the mixture of its Betas over the posterior of mu and A,
/// which exists for any counts. If the rates go with the number of trials, each band of sizes is shrunk on its own.
/// @param groups Their counts. A group with no trials gets the rate to expect of a new group, in the lowest band.
/// @param mass The probability within each interval.
/// @returns An estimate for each group, in order. Its value is the posterior mean. Its interval is equal-tailed, but is
/// stretched to reach that mean if it would not.
/// @throws std::domain_error unless the mass lies in [0, 1].
/// @cost A sort, and then linear in the distinct groups.
template <group_list Groups = std::initializer_list<trials>>
[[nodiscard]] std::vector<estimate> shrunken_rates(Groups&& groups, double mass = 0.95) {
    detail::check_probability("shrunken_rates", "mass", mass);
    return detail::shrink(detail::copy_of(groups), (1 - mass) / 2);
}

} // namespace conjugate
