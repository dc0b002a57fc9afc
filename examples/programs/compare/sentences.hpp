// The verdict in words, for someone who is no statistician.
#pragma once

#include "experiment.hpp"

namespace example {

inline std::string name_of(const arm& one) { return printable(one.sums.label); }

/// How the rows became arms, unless each arm is one row.
inline std::string note_on_rows(const experiment& test) {
    if (test.by)
        return "The arms are compared within each value of " + test.by->text + ". Their " + test.measure() +
               "s are for the same mix of the values that have every arm.\n";
    if (!test.has_added_rows()) return "";
    std::string note = "The " + std::to_string(test.rows) + " rows were added up for each arm.";
    for (const std::string& name : first_few(test.too_varied))
        note += " There are too many values of " + name + (test.has_scores ? ", or scores under them," : "") +
                " to check the result within them.";
    for (const std::string& name : first_few(test.taken_as_results))
        note += " As " + name + " tells whose value is 0, it is taken for a result of the arm, and not a segment.";
    return note + '\n';
}

/// Such as "its rate so far is 20% above that of old". No lift is quoted that the data do not support.
inline std::string lead_over(const experiment& test, const arm& leader, const arm& base) {
    for (const arm* each : {&leader, &base})
        if (each->is_mostly_prior)
            return name_of(*each) +
                   (test.has_scores ? " has so few scores that differ that its chance comes"
                                    : " has so little data that its chance and lift come") +
                   " mostly from the prior";
    if (!test.has_scores && base.seen == 0)
        return name_of(base) + " has had no successes, so there is no lift to quote";
    const double gap = std::abs(leader.seen - base.seen);
    const std::string lift = test.has_lifts() && base.seen > 0 ? percent(gap / base.seen) : "";
    const std::string size = !test.has_scores ? lift : lift.empty() ? rounded(gap) : rounded(gap) + " (" + lift + ')';
    return "its " + test.measure() + " so far is " + size + (leader.seen < base.seen ? " below" : " above") +
           " that of " + name_of(base);
}

/// To two significant digits, upwards.
inline std::string about(double number) {
    const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(number)) - 1));
    return "about " + rounded(std::ceil(number / unit) * unit);
}

/// What it would take to find the lead that was seen, if it is the true one.
inline std::string outlook(const experiment& test) {
    const std::string lead = test.has_scores ? "a difference" : "a lift";
    const auto needed = test.outcome.size_needed;
    if (!needed) return lead + " so small is past finding";
    double more = 0;
    for (const arm& one : test.arms) more += std::max(0.0, *needed - one.worth);
    if (more == 0) return "its lead is not the same in all of the data";
    return about(more) + " more " + test.units() + ", to make " + about(*needed) + " on each arm, would find " + lead +
           " of that size 4 times in 5";
}

inline std::string no_winner_yet(const experiment& test) {
    const arm& leader = test.arms[test.outcome.leader];
    const arm& rival = test.arms[test.outcome.rival];
    const std::string opening = "No arm is clearly the best yet: ";
    if (leader.is_mostly_prior || rival.is_mostly_prior) return opening + lead_over(test, leader, rival) + '.';
    if (leader.seen == rival.seen)
        return opening + name_of(leader) + " and " + name_of(rival) + " have the same " + test.measure() + " so far" +
               (test.has_scores ? "." : ", a lift of 0.");
    return opening + name_of(leader) + " leads, and " + lead_over(test, leader, rival) + "; " + outlook(test) + '.';
}

inline std::string last_sentence(const experiment& test) {
    if (test.split && test.split->has_failed())
        return "Do not trust this comparison until you know why the " + test.units() + " were not split as planned.";
    const arm& leader = test.arms[test.outcome.leader];
    if (const auto& column = test.outcome.spoiled_by)
        return "There is no verdict: " + name_of(leader) +
               " leads when the rows are added up, but its lead does not hold within each " + column->text +
               ". To compare within those, add --by " + column->choice +
               "; or if that column is itself a result of the arm, add --ignore " + column->choice;
    if (test.outcome.earned == standing::none) return no_winner_yet(test);

    const bool control_leads = test.outcome.leader == test.control;
    const arm& base = test.arms[control_leads ? test.outcome.rival : test.control];
    const std::string condition = test.outcome.earned == standing::best
                                      ? ", however often you have looked"
                                      : " only if this is the one look that you planned";
    return name_of(leader) + " is the best arm" + condition + " (at " + percent(test.mass) + " confidence); " +
           lead_over(test, leader, base) + '.';
}

} // namespace example
