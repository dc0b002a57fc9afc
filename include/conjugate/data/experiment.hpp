/// @file
/// The forms that the data of an experiment may take.
#pragma once

#include <conjugate/data/score_counts.hpp>
#include <conjugate/data/trials.hpp>

namespace conjugate {

/// A list of strata, such as days or segments. Each is a list of `trials`, one for each arm, in one order.
template <class Range>
concept rate_strata = nested_list<Range> && detail::is_true<group_list<element_of<Range>>>;

/// The same, of `score_counts`.
template <class Range>
concept score_strata = nested_list<Range> && detail::is_true<score_group_list<element_of<Range>>>;

/// Strata of either kind.
template <class Range>
concept strata_list = rate_strata<Range> || score_strata<Range>;

/// A `score_counts` for each arm, or strata of those.
template <class Range>
concept score_experiment = score_group_list<Range> || score_strata<Range>;

/// A `trials` or a `score_counts` for each arm, or strata of those.
template <class Range>
concept any_experiment = group_list<Range> || rate_strata<Range> || score_experiment<Range>;

} // namespace conjugate
