/// @file
/// Were the users split between the arms as they should have been?
#pragma once

#include <conjugate/detail/compare/split.hpp>

namespace conjugate {

/// A p-value for the claim that users were dealt to the arms by the planned shares. It is valid at any look. A small
/// one means that users are being lost or misassigned, and that no verdict should be trusted.
/// @param sizes The users of each arm.
/// @param planned_shares One for each arm. They need not sum to 1.
/// @throws std::domain_error if the lists' sizes differ, a count is negative, or a share is; or unless the shares have
/// a finite sum above 0.
/// @cost Linear in the arms.
template <integer_list Sizes = counts, number_list Shares = std::initializer_list<double>>
[[nodiscard]] double split_p_value(Sizes&& sizes, Shares&& planned_shares) {
    constexpr const char* function = "split_p_value";
    std::vector<double> shares = detail::to_vector<double>(detail::readable(planned_shares));
    const auto& cells = detail::readable(sizes);
    detail::checked_row_total(function, "sizes", cells, shares.size());
    double sum = 0;
    for (std::size_t i = 0; i < shares.size(); sum += shares[i++])
        if (detail::is_nan(shares[i]) || shares[i] < 0)
            detail::fail(function, detail::argument("planned_shares", i), " must be 0 or more, but is ", shares[i]);
    if (sum == 0 || !detail::is_finite(sum))
        detail::fail(function, "planned_shares must have a finite sum above 0, but it is ", sum);
    for (double& share : shares) share /= sum;
    constexpr double concentration = 100; // expects a faulty split to be some points off; any value is valid
    return detail::p_value_from(detail::log_factor_against(shares, counts(cells), concentration));
}

/// A p-value for the claim that the split was the same in every stratum. Only if it was not can adding them up mislead.
/// @param strata Of rates or of scores. Only their sizes matter.
/// @throws std::domain_error if there are no arms or no strata, or the strata's sizes differ.
/// @cost Linear in the strata times the arms, times the log of the largest stratum.
template <strata_list Strata> [[nodiscard]] double split_p_value(Strata&& strata) {
    return detail::p_value_from(detail::log_factor_of_changing_split(detail::table_of("split_p_value", strata)));
}

} // namespace conjugate
