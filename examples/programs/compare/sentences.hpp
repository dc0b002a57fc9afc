// The verdict in words, for someone who is no statistician.
#pragma once

#include "analysis.hpp"

namespace example {

/// Such as "its rate so far is 20% above that of old".
inline std::string size_of_lead(const experiment& test) {
    const auto& [difference, lift] = *test.lead;
    if (!test.has_scores && !lift) return test.name(test.rival) + " has had no successes, so there is no lift to quote";
    const std::string gap = rounded(std::abs(difference.value)), share = lift ? percent(std::abs(lift->value)) : "";
    const std::string size = !test.has_scores ? share : lift ? gap + " (" + share + ')' : gap;
    return "its " + test.measure() + " so far is " + size + (difference.value < 0 ? " below" : " above") + " that of " +
           test.name(test.rival);
}

/// To two significant digits, upwards.
inline std::string about(double number) {
    const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(number)) - 1));
    return "about " + rounded(std::ceil(number / unit) * unit);
}

/// What it would take to find the lead that was seen, if it is the true one.
inline std::string outlook(const experiment& test) {
    const std::int64_t needed = test.size_needed.value_or(0);
    double more = 0;
    for (const arm& one : test.arms) more += static_cast<double>(std::max<std::int64_t>(0, needed - one.worth));
    if (needed <= std::min(test.arms[test.leader].worth, test.arms[test.rival].worth)) return "";
    return "; " + about(more) + " more " + test.units() + ", to make " + about(static_cast<double>(needed)) +
           " on each arm, would find a lead of that size 4 times in 5";
}

inline std::string no_winner_yet(const experiment& test) {
    const std::string opening = "No arm is clearly the best yet: ";
    const std::string both = test.name(test.leader) + " and " + test.name(test.rival);
    if (test.arms[test.rival].sums.trials == 0)
        return opening + test.name(test.rival) + " has no " + test.units() + '.';
    if (!test.lead) return opening + both + " never ran side by side.";
    const double gap = test.lead->difference.value;
    if (gap == 0) return opening + both + " have the same " + test.measure() + " so far.";
    if ((gap < 0) != test.is_lower_better)
        return opening + "which of " + both + " leads depends on the data that they are compared on.";
    const bool beats_control = test.outcome.over_control[test.leader] != standing::none;
    return opening + test.name(test.leader) + " leads, and " + size_of_lead(test) +
           (beats_control ? "" : outlook(test)) + '.';
}

inline std::string condition_of(const experiment& test, standing earned) {
    return (earned == standing::at_any_look ? ", however often you have looked"
                                            : " only if this is the one look that you planned") +
           (" (at " + percent(test.mass) + " confidence)");
}

/// A sentence on the arms with that standing over the control. The best arm has a sentence of its own.
inline std::string above_control(const experiment& test, standing earned) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < test.arms.size(); ++i)
        if (test.outcome.over_control[i] == earned && test.outcome.best[i] != earned) names.push_back(test.name(i));
    if (names.empty()) return "";
    std::string text = names.size() > most_listed ? std::to_string(names.size()) + " arms" : names[0];
    for (std::size_t i = 1; i < names.size() && names.size() <= most_listed; ++i)
        text += (i + 1 < names.size() ? ", " : " and ") + names[i];
    const char* verb = names.size() == 1 ? " beats" : names.size() == 2 ? " both beat" : " all beat";
    return text + verb + " the control" + condition_of(test, earned) + ".\n";
}

inline std::string last_sentences(const experiment& test) {
    if (test.has_bad_split())
        return "Do not trust this comparison until you know why the " + test.units() + " were not split as planned.";
    const std::string others = above_control(test, standing::at_any_look) + above_control(test, standing::at_one_look);
    if (const standing earned = test.outcome.best[test.leader]; earned != standing::none)
        return others + test.name(test.leader) + " is the best arm" + condition_of(test, earned) + "; " +
               size_of_lead(test) + '.';
    if (!test.spoiled) return others + no_winner_yet(test);
    const auto& [spoiled, column] = *test.spoiled;
    return others + "There is no verdict: " + test.name(spoiled) +
           " leads when the rows are added up, but its lead does not hold within each " + column.text +
           ". To compare within those, add --by " + column.choice +
           "; or if that column is itself a result of the arm, add --ignore " + column.choice;
}

} // namespace example
