// From the file and the options to an experiment's findings. Every figure is the library's.
#pragma once

#include "data/titanic.hpp"
#include "support/report.hpp"
#include "verdicts.hpp"

#include <conjugate/inference/compare.hpp>
#include <conjugate/inference/likelihood.hpp>
#include <conjugate/inference/posterior.hpp>

#include <cfloat>

namespace example {

struct arm {
    group sums;
    double seen = 0;        ///< Its rate or mean with no prior. Under --by, that is on a common mix of the strata.
    std::int64_t worth = 0; ///< How many trials that is worth.
    bool leans_on_prior = false;
    cj::estimate level{};
    double chance_best = 0, expected_loss = 0, chance_better = 0, chance_settled = 0;
    std::optional<cj::contrast> over_control = {}; ///< None for the control, and where either has no data.
};

struct experiment {
    double mass;
    std::optional<std::int64_t> more_trials;
    bool is_lower_better, has_scores;

    std::vector<arm> arms = {};
    std::size_t control = 0;
    cj::interval<double> scale{0, 1};
    std::string note = {}; ///< How the rows became arms, unless each arm is one row.

    std::vector<double> planned = {}; ///< The shares of --split. Any past the arms are of arms that are absent.
    double split_p_value = 1;
    bool lacks_an_arm = false;

    verdicts outcome = {};
    std::optional<std::pair<std::size_t, column_name>> spoiled = {}; ///< An arm, and the column that undoes its lead.
    std::size_t leader = 0;
    std::size_t rival = 0;                        ///< The arm that the last sentence sets it against.
    std::optional<cj::contrast> lead = {};        ///< Of the leader over that rival, if they share data.
    std::optional<std::int64_t> size_needed = {}; ///< On each arm, to find that lead 4 times in 5.

    [[nodiscard]] std::string measure() const { return has_scores ? "mean" : "rate"; }
    [[nodiscard]] std::string units() const { return has_scores ? "observations" : "trials"; }
    [[nodiscard]] std::string name(std::size_t i) const { return printable(arms[i].sums.label); }
    [[nodiscard]] bool has_bad_split() const { return lacks_an_arm || split_p_value < least_split_p_value; }

    /// For a message.
    [[nodiscard]] std::string labels() const {
        std::string text;
        for (const arm& one : first_few(arms)) text += (text.empty() ? "" : ", ") + in_quotes(one.sums.label);
        return arms.size() > most_listed ? text + " and more" : text;
    }
};

inline std::size_t find_control(const experiment& test, const std::optional<std::string>& label) {
    for (std::size_t i = 0; i < test.arms.size(); ++i)
        if (label ? test.arms[i].sums.label == *label : is_one_of(test.arms[i].sums.label, "control")) return i;
    if (label) throw input_error("--control " + in_quotes(*label) + " is none of the arms: " + test.labels());
    return 0;
}

inline void check_split(experiment& test, const std::vector<double>& shares) {
    if (shares.size() < test.arms.size())
        throw input_error("--split needs a share for each of the " + std::to_string(test.arms.size()) +
                          " arms, in this order: " + test.labels());
    std::vector<std::int64_t> sizes(shares.size());
    for (std::size_t i = 0; i < test.arms.size(); ++i) sizes[i] = test.arms[i].sums.trials;
    test.split_p_value = cj::split_p_value(sizes, shares);
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (std::size_t i = 0; i < shares.size(); ++i) {
        test.planned.push_back(shares[i] / total);
        test.lacks_an_arm = test.lacks_an_arm || (i >= test.arms.size() && shares[i] > 0);
    }
}

/// Refuses a --by within which too little can be compared, and otherwise notes how much can.
template <class Group> void check_by(experiment& test, const strata<Group>& data, const column_name& by) {
    double all = 0;
    for (const arm& one : test.arms) all += static_cast<double>(one.sums.trials);
    const double share = cj::comparable_share(data, test.control);
    const std::string compared = rounded(std::round(share * all)) + " of the " + rounded(all) + ' ' + test.units();
    const std::string control = in_quotes(test.arms[test.control].sums.label);
    if (share < 0.5)
        throw input_error("--by can compare only " + compared + ", since under most values of " + by.text +
                          " the control, " + control + ", meets no other arm; leave those out with --where, or " +
                          "give a coarser column, another --control, or no --by");
    for (std::size_t i = 0; i < test.arms.size(); ++i)
        if (test.arms[i].sums.trials > 0 && !share_data(data, i, test.control))
            throw input_error("--by cannot compare " + in_quotes(test.arms[i].sums.label) + " with the control, " +
                              control + ", since no value of " + by.text + " has both; give another --control, or " +
                              "leave that arm out with --where");
    test.note = "The arms are compared within each value of " + by.text + ", which takes in " + compared + ". Their " +
                test.measure() + "s are for one mix of those values.\n";
}

/// A verdict on the added rows must hold within any column under which the split differs.
template <class Sum> void check_spare_columns(experiment& test, added_rows<Sum>& added, const auto& as_strata) {
    if (std::cmp_less_equal(added.rows, test.arms.size())) return;
    test.note = "The " + std::to_string(added.rows) + " rows were added up for each arm.";
    for (const std::string& name : first_few(added.too_varied))
        test.note += " There are too many values of " + name + (test.has_scores ? ", or scores under them," : "") +
                     " to check the result within them.";
    for (column_sums<Sum>& column : added.columns) {
        if (!test.outcome.has_any()) break;
        const auto merits = merits_of(as_strata(column), test.is_lower_better);
        if (!may_mislead(merits, column.is_period)) continue;
        if (column.is_result())
            test.note += " As " + column.name.text + " repeats each row's result, it is not taken for a segment.";
        else if (const auto spoiled = keep_common(test.outcome, judge(merits, test.control, test.mass)))
            test.spoiled = test.spoiled.value_or(std::pair(*spoiled, column.name));
    }
    test.note += '\n';
}

/// The leader is set against the control if it has won, or else against the best arm that it has not beaten.
template <class Group> void find_lead(experiment& test, const strata<Group>& data) {
    std::vector<std::size_t> order(test.arms.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::sort(order, {}, [&](std::size_t i) {
        const arm& one = test.arms[i];
        const bool has_won = test.outcome.best[i] != standing::none;
        return std::tuple(!has_won, one.sums.trials == 0, test.is_lower_better ? one.seen : -one.seen, i);
    });
    const std::size_t leader = test.leader = order[0];
    const auto is_unbeaten = [&](std::size_t rival) {
        strata<Group> pair;
        for (const auto& arms : data) pair.push_back({arms[leader], arms[rival]});
        return clear_winner(merits_of(std::move(pair), test.is_lower_better), cj::looks::one, test.mass) != 0U;
    };
    if (test.outcome.best[leader] != standing::none) {
        test.rival = leader == test.control ? order[1] : test.control;
    } else {
        const auto unbeaten = std::find_if(order.begin() + 1, order.end(), is_unbeaten);
        test.rival = unbeaten == order.end() ? order[1] : *unbeaten;
    }
    if (share_data(data, leader, test.rival)) test.lead = contrast_of(data, leader, test.rival, test.mass);
}

/// What rates and scores have in common. `as_strata` turns a column's sums into the library's data.
/// `describe` fills in each arm's level, and returns the beliefs about their merits.
template <class Group, class Sum>
void analyse(experiment& test, const options& given, std::vector<Group> whole, added_rows<Sum>& added,
             const auto& as_strata, const auto& describe) {
    if (test.arms.size() < 2) throw input_error("there is only one arm, and nothing to compare it with");
    test.control = find_control(test, given.text("--control"));
    if (const auto shares = given.numbers("--split", "numbers from 0 up", {0, DBL_MAX})) check_split(test, *shares);
    strata<Group> data = added.has_by ? as_strata(added.columns[0]) : strata<Group>(1);
    if (added.has_by)
        check_by(test, data, added.columns[0].name);
    else
        data[0] = std::move(whole);

    const auto beliefs = describe(data);
    const auto chances = cj::probability_best(beliefs);
    const auto losses = cj::expected_loss(beliefs);
    for (std::size_t i = 0; i < test.arms.size(); ++i) {
        arm& one = test.arms[i];
        one.chance_best = chances[i];
        one.expected_loss = losses[i];
        if (i == test.control) continue;
        one.chance_better = probability_greater(beliefs[i], beliefs[test.control]);
        if (share_data(data, i, test.control)) one.over_control = contrast_of(data, i, test.control, test.mass);
    }

    const std::vector no_claims(test.arms.size(), standing::none);
    test.outcome = test.has_bad_split() ? verdicts{no_claims, no_claims}
                                        : judge(merits_of(data, test.is_lower_better), test.control, test.mass);
    if (!added.has_by) check_spare_columns(test, added, as_strata);
    find_lead(test, data);
}

/// No plan is quoted where the library has none, as for a lead of 0.
inline std::optional<std::int64_t> planned_size(const experiment& test, const auto& pilot, double lift) try {
    return cj::trials_to_detect(pilot, lift, 0.8, test.mass);
} catch (const std::domain_error&) {
    return std::nullopt;
}

inline void analyse_rates(experiment& test, const options& given) {
    const auto shapes =
        given.numbers("--prior", "positive numbers", {DBL_MIN, DBL_MAX}).value_or(std::vector{1.0, 1.0});
    if (shapes.size() != 2) throw input_error("--prior needs two shapes, such as 2,38");
    const cj::beta_distribution prior(shapes[0], shapes[1]);
    added_rows<trial_sum> added;
    const auto listen = [&](const sheet& file, const record& row, std::size_t i, auto successes, auto trials) {
        added(file, row, i, trial_sum{successes, trials});
    };
    std::vector<cj::trials> whole;
    for (const group& each :
         load(given, {data::titanic}, [&](sheet& file) { return read_groups(file, true, listen); })) {
        test.arms.push_back({each});
        whole.emplace_back(cj::successes(each.successes), cj::out_of(each.trials));
    }

    const auto as_strata = [&](const column_sums<trial_sum>& column) {
        strata<cj::trials> data(column.sums.size(), std::vector<cj::trials>(test.arms.size()));
        for (const auto& [value, k] : column.values) {
            if (added.has_by && !all_of(column.sums[k], &trial_sum::is_possible))
                throw input_error("--by cannot compare within " + in_quotes(value) + " of " + column.name.text +
                                  ", where an arm has more successes or failures than trials");
            std::ranges::transform(column.sums[k], data[k].begin(), &trial_sum::possible_part);
        }
        return data;
    };
    analyse(test, given, whole, added, as_strata, [&](const strata<cj::trials>& data) {
        const std::vector<cj::trials> levels = standardised_trials(data, test.control);
        std::vector<cj::beta_distribution<>> merits;
        for (std::size_t i = 0; i < levels.size(); ++i) {
            const auto rate = posterior(prior, levels[i]);
            const auto [lower, upper] = equal_tailed_interval(rate, test.mass);
            arm& one = test.arms[i];
            one.level = {mean(rate), lower, upper};
            one.worth = levels[i].total();
            one.seen = one.worth > 0 ? maximum_likelihood(levels[i]).p() : 0;
            one.leans_on_prior = rate.alpha() <= 2 * prior.alpha() || rate.beta() <= 2 * prior.beta();
            if (test.more_trials && i != test.control)
                one.chance_settled = probability_of_decision(rate, posterior(prior, levels[test.control]),
                                                             *test.more_trials, (1 + test.mass) / 2);
            merits.push_back(test.is_lower_better ? cj::beta_distribution(rate.beta(), rate.alpha()) : rate);
        }
        return merits;
    });
    const auto [low, high] = std::minmax(test.arms[test.leader].seen, test.arms[test.rival].seen);
    if (test.lead && high > 0) test.size_needed = planned_size(test, high, low / high - 1);
}

inline void analyse_scores(experiment& test, const options& given) {
    for (const std::string option : {"--prior", "--more"})
        if (given.has(option)) throw input_error(option + " is for rates, and cannot go with --value or --scores");
    added_rows<cj::score_counts> added;
    const auto [groups, whole, scale] =
        load(given, {}, [&](sheet& file) { return read_scores(file, true, std::ref(added)); });
    if (scale.lower == scale.upper)
        throw input_error("every score is " + rounded(scale.lower) + ", so there is nothing to compare");
    test.scale = scale;
    for (const group& each : groups) test.arms.push_back({each});

    const auto as_strata = [&](column_sums<cj::score_counts>& column) {
        for (auto& stratum : column.sums) stratum.resize(test.arms.size());
        return std::move(column.sums);
    };
    analyse(test, given, whole, added, as_strata, [&](const strata<cj::score_counts>& data) {
        const std::vector<cj::estimate> levels = arm_means(data, test.mass, test.control);
        for (std::size_t i = 0; i < levels.size(); ++i) {
            test.arms[i].level = levels[i];
            test.arms[i].seen = levels[i].value;
            test.arms[i].worth = test.arms[i].sums.trials;
        }
        return arm_posteriors(merits_of(data, test.is_lower_better), test.control);
    });
    for (std::size_t i = 0; i < whole.size(); ++i)
        test.arms[i].leans_on_prior = count_if(whole[i], [](const auto& each) { return each.second > 0; }) < 2;
    if (!test.lead || added.has_by) return; // Scores that were added up over strata overstate their spread.
    const cj::score_counts both = whole[test.leader] + whole[test.rival];
    test.size_needed = planned_size(test, both, -std::abs(test.lead->difference.value / mean(both)));
}

} // namespace example
