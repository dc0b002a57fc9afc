// The verdict in words, for someone who is no statistician.
#pragma once

#include "experiment.hpp"

namespace example {

inline std::string name_of(const arm& one) { return printable(one.sums.label); }

/// How the rows became arms, unless each arm is one row.
inline std::string note_on_rows(const experiment& test) {
    if (test.by)
        return "The arms are compared within each value of " + test.by->name +
               ". Their rates are for the same mix of the values that have every arm.\n";
    if (!test.has_added_rows()) return "";
    std::string note = "The " + std::to_string(test.added.rows) + " rows were added up for each arm.";
    for (const std::string& name : test.added.too_varied | std::views::take(most_listed))
        note += " There are too many values of " + name + " to check the result within them.";
    return note + '\n';
}

/// Such as "its rate so far is 20% above that of old". No lift is quoted that the data do not support.
inline std::string lead_over(const arm& leader, const arm& base) {
    for (const arm* each : {&leader, &base})
        if (each->is_mostly_prior)
            return name_of(*each) + " has so little data that its chance and lift come mostly from the prior";
    if (base.data.successes() == 0) return name_of(base) + " has had no successes, so there is no lift to quote";
    const double lift = rate_of(leader.data) / rate_of(base.data) - 1;
    return "its rate so far is " + percent(std::abs(lift)) + (lift < 0 ? " below" : " above") + " that of " +
           name_of(base);
}

/// The best of the leader's rivals that pass the test, if any does.
inline const arm* best_rival(const experiment& test, const auto& passes) {
    const arm* best = nullptr;
    for (const arm& one : test.arms)
        if (&one != &test.arms[test.outcome.leader] && passes(one))
            if (!best || test.record_of(one) > test.record_of(*best)) best = &one;
    return best;
}

/// To two significant digits, upwards.
inline std::string about(double number) {
    const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(number)) - 1));
    return "about " + rounded(std::ceil(number / unit) * unit);
}

/// What it would take to find the lift that was seen, if it is the true one.
inline std::string outlook(const experiment& test, const arm& leader, const arm& rival) {
    const auto [low, high] = std::minmax({rate_of(leader.data), rate_of(rival.data)});
    constexpr double power = 0.8;
    constexpr double least_detectable = 1e-16; // Of lift^2 * rate. Below it, the trials would pass 2^63.
    const double lift = low / high - 1;
    if (lift * lift * high < least_detectable) return "a lift so small is past finding";
    const auto needed = static_cast<double>(conjugate::trials_to_detect(high, lift, power, test.mass));
    double more = 0; // Under --by, an arm's trials may be worth fewer than their number.
    for (const arm& one : test.arms) more += std::max(0.0, needed - static_cast<double>(one.data.total()));
    if (more == 0) return "its lead is not the same in all of the data";
    return about(more) + " more trials, to make " + about(needed) +
           " on each arm, would find a lift of that size 4 times in 5";
}

inline std::string no_winner_yet(const experiment& test) {
    const arm& leader = test.arms[test.outcome.leader];
    const auto is_unbeaten = [&](const arm& rival) {
        const strata pair = as_merits({{leader.data, rival.data}}, test.is_lower_better);
        return standing_of(0, pair, test.mass) == standing::none;
    };
    const arm* unbeaten = best_rival(test, is_unbeaten);
    const arm& rival = unbeaten ? *unbeaten : *best_rival(test, [](const arm&) { return true; });

    const std::string opening = "No arm is clearly the best yet: ";
    if (leader.is_mostly_prior || rival.is_mostly_prior) return opening + lead_over(leader, rival) + '.';
    if (test.record_of(leader) == test.record_of(rival))
        return opening + name_of(leader) + " and " + name_of(rival) + " have the same rate so far, a lift of 0.";
    return opening + name_of(leader) + " leads, and " + lead_over(leader, rival) + "; " + outlook(test, leader, rival) +
           '.';
}

inline std::string last_sentence(const experiment& test) {
    if (test.split && test.split->has_failed())
        return "Do not trust this comparison until you know why the trials were not split as planned.";
    const arm& leader = test.arms[test.outcome.leader];
    if (const column_sums* column = test.outcome.spoiled_by)
        return "There is no verdict: " + name_of(leader) +
               " leads when the rows are added up, but its lead does not hold within each " + column->name +
               ". To compare within those, add --by " + column->choice +
               "; or if that column is itself a result of the arm, add --ignore " + column->choice;
    if (test.outcome.earned == standing::none) return no_winner_yet(test);

    const bool control_leads = test.outcome.leader == test.control;
    const arm& base = control_leads ? *best_rival(test, [](const arm&) { return true; }) : test.arms[test.control];
    const std::string condition = test.outcome.earned == standing::best
                                      ? ", however often you have looked"
                                      : " only if this is the one look that you planned";
    return name_of(leader) + " is the best arm" + condition + " (at " + percent(test.mass) + " confidence); " +
           lead_over(leader, base) + '.';
}

} // namespace example
