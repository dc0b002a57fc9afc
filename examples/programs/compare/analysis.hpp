// From the file and the options to an experiment's findings. The Measure is rate_measure or score_measure.
#pragma once

#include "adding_up.hpp"
#include "rates.hpp"
#include "scores.hpp"

namespace example {

/// For a message.
inline std::string labels_of(const experiment& test) {
    std::string text;
    for (const arm& one : first_few(test.arms)) text += (text.empty() ? "" : ", ") + in_quotes(one.sums.label);
    return test.arms.size() > most_listed ? text + " and more" : text;
}

inline std::size_t find_control(const experiment& test, const std::string& label) {
    for (std::size_t i = 0; i < test.arms.size(); ++i)
        if (test.arms[i].sums.label == label) return i;
    throw std::invalid_argument("--control " + in_quotes(label) + " is none of the arms: " + labels_of(test));
}

inline split_check check_split(const experiment& test, const std::vector<double>& shares) {
    if (shares.size() < test.arms.size())
        throw std::invalid_argument("--split needs a share for each of the " + std::to_string(test.arms.size()) +
                                    " arms, in this order: " + labels_of(test));
    std::vector<std::string> names;
    std::vector<std::int64_t> trials;
    for (const arm& one : test.arms) {
        names.push_back(one.sums.label);
        trials.push_back(one.sums.trials);
    }
    return {names, trials, shares};
}

/// The arms from the best so far to the worst. One with no trials comes last.
inline std::vector<std::size_t> ranking_of(const experiment& test) {
    std::vector<std::size_t> order(test.arms.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::sort(order, {}, [&](std::size_t i) {
        const arm& one = test.arms[i];
        return std::tuple(one.worth == 0, test.is_lower_better ? one.seen : -one.seen, i);
    });
    return order;
}

/// Where adding up a column's rows flattered the leader, it keeps only what it earns within that column too.
template <class Measure>
void check_within(experiment& test, const Measure& measure, const column_sums<typename Measure::sum>& column) {
    verdict& outcome = test.outcome;
    for (std::size_t rival = 0; rival < test.arms.size() && !outcome.spoiled_by; ++rival) {
        if (rival == outcome.leader) continue;
        const auto pair = pair_in(column.sums, outcome.leader, rival);
        const std::size_t higher = test.is_lower_better ? 1 : 0;
        strata<tally> scores;
        for (const auto& sums : pair)
            scores.push_back({Measure::as_tally(sums[higher]), Measure::as_tally(sums[1 - higher])});
        const effect_of_adding effect(scores, column.may_be_amount);
        if (!effect.reverses && !effect.flatters) continue;
        if (effect.only_sorts_zeros) {
            if (std::ranges::count(test.taken_as_results, column.name.text) == 0)
                test.taken_as_results.push_back(column.name.text);
            continue;
        }
        const standing within = effect.reverses ? standing::none : measure.standing_of(0, pair);
        if (effect.reverses || (within == standing::none && outcome.earned != within)) outcome.spoiled_by = column.name;
        outcome.earned = std::min(outcome.earned, within);
    }
}

template <class Measure>
void decide(experiment& test, const Measure& measure, const added_rows<typename Measure::sum>& added) {
    verdict& outcome = test.outcome;
    const std::vector<std::size_t> order = ranking_of(test);
    outcome.leader = order[0];
    outcome.rival = order[1];
    if (test.split && test.split->has_failed()) return;
    outcome.earned = measure.standing_of(outcome.leader, measure.compared);
    if (outcome.earned == standing::none) {
        const auto unbeaten = std::find_if(order.begin() + 1, order.end(), [&](std::size_t rival) {
            return measure.standing_of(0, pair_in(measure.compared, outcome.leader, rival)) == standing::none;
        });
        if (unbeaten != order.end()) outcome.rival = *unbeaten;
        outcome.size_needed = measure.size_to_tell_apart(outcome.leader, outcome.rival);
    }
    if (test.by || !test.has_added_rows()) return;
    for (const auto& column : added.columns) check_within(test, measure, column);
}

template <class Measure> experiment analyse(const options& given) {
    experiment test(given);
    added_rows<typename Measure::sum> added;
    Measure measure(given, test, added);
    if (measure.groups.size() < 2) throw std::invalid_argument("there is only one arm, and nothing to compare it with");
    for (const group& each : measure.groups) test.arms.push_back({each});
    test.rows = added.rows;
    test.too_varied = added.too_varied;
    if (added.has_by) test.by = added.columns[0].name;
    const auto has_every_arm = [](const auto& stratum) {
        return all_of(stratum, [](const auto& sum) { return !Measure::as_tally(sum).empty(); });
    };
    if (test.by && !any_of(measure.compared, has_every_arm))
        throw input_error("--by needs some value of " + test.by->text + " that has " + test.units() + " of every arm");
    if (const auto label = given.text("--control")) test.control = find_control(test, *label);
    if (const auto shares = given.shares("--split")) test.split = check_split(test, *shares);

    const auto merits = measure.describe(test.arms);
    const auto chances = conjugate::probability_best(merits);
    const auto losses = conjugate::expected_loss(merits);
    for (std::size_t i = 0; i < test.arms.size(); ++i) {
        arm& one = test.arms[i];
        one.chance_best = chances[i];
        one.expected_loss = losses[i];
        if (i == test.control) continue;
        one.over_control = measure.contrast_of(i, test.control);
        one.over_control.chance_better = probability_greater(merits[i], merits[test.control]);
    }
    decide(test, measure, added);
    return test;
}

} // namespace example
