// Which arm has the best rate or mean score, by how much, and is it worth running longer?

#include "compare/sentences.hpp"
#include "support/chart.hpp"
#include "support/program.hpp"

#include <iostream>

using example::arm;
using example::experiment;
using example::percent;
using example::report;
using example::rounded;

const example::command program{
    .name = "compare",
    .about = "Each arm's rate, its chance of being the best, and its lift over a control, with a verdict.\n"
             "FILE has rows of label,successes,trials; - is standard input. Without it, the classes of the Titanic are "
             "used.\nWith --value or --scores, it compares mean scores, such as stars or revenue for each visitor.",
    .own_options =
        {{"--by", "COLUMN", "compare the arms within each day or segment, and combine that"},
         {"--control", "LABEL", "the arm that others are measured from (default: \"control\", or the first)"},
         {"--prior", "A,B", "the shapes of every rate's Beta prior (default 1,1); no lift or verdict rests on it"},
         {"--lower-is-better", "", "the best arm has the lowest rate or mean, as of churn or of delay"},
         {"--mass", "P", "the probability within each interval, and the verdict's confidence (default 0.95)"},
         {"--more", "N", "the chance that N more trials an arm make each \"chance better\" decisive"},
         {"--split", "SHARES", "check the planned shares of trials, such as 90,10 in the arms' order"}},
    .file_options = example::score_options(),
};

using cell_list = std::vector<report::cell>;
using name_list = std::vector<std::string>;

template <class List> List joined(List first, const List& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// Never rounds a chance to a certainty.
report::figure as_chance(double chance) {
    constexpr double least_shown = 0.0001;
    return {chance, chance < least_shown ? "<0.01%" : chance > 1 - least_shown ? ">99.99%" : percent(chance)};
}

/// A loss shows as 0 if it is too small to change the digits that are shown of the rate or mean.
report::figure as_loss(const experiment& test, const arm& one) {
    constexpr double least_share_shown = 0.00005;
    const double level = std::abs(one.level.value);
    const double least_shown = least_share_shown * (test.has_scores ? level : std::min(level, 1 - level));
    return {one.expected_loss, rounded(one.expected_loss < least_shown ? 0 : one.expected_loss)};
}

name_list level_columns(const experiment& test) {
    return joined(test.has_scores ? name_list{"arm"} : name_list{"arm", "successes"},
                  {test.units(), test.measure(), "lower", "upper", "chance_best", "expected_loss"});
}

cell_list level_cells(const experiment& test, const arm& one) {
    const auto& [label, successes, trials] = one.sums;
    const auto& [value, lower, upper] = one.level;
    return joined(test.has_scores ? cell_list{label} : cell_list{label, successes},
                  {trials, value, lower, upper, as_chance(one.chance_best), as_loss(test, one)});
}

name_list contrast_columns(const experiment& test, bool with_lifts) {
    name_list columns;
    if (test.has_scores) columns = {"difference", "difference_lower", "difference_upper"};
    if (with_lifts) columns = joined(columns, {"lift", "lift_lower", "lift_upper"});
    columns.emplace_back("chance_better");
    if (test.more_trials) columns.emplace_back("chance_settled");
    return columns;
}

cell_list contrast_cells(const experiment& test, const arm& one, bool with_lifts) {
    cell_list row;
    const auto add = [&](const std::optional<conjugate::estimate>& figures, std::string (*text)(double)) {
        if (!figures) return row.resize(row.size() + 3);
        for (const double each : {figures->value, figures->lower, figures->upper})
            row.emplace_back(report::figure{each, std::string(each > 0 ? "+" : "").append(text(each))});
    };
    const auto& contrast = one.over_control;
    if (test.has_scores) add(contrast ? std::optional(contrast->difference) : std::nullopt, rounded);
    if (with_lifts) add(contrast ? contrast->lift : std::nullopt, percent);
    row.emplace_back(as_chance(one.chance_better));
    if (one.chance_settled) row.emplace_back(as_chance(*one.chance_settled));
    return row;
}

report whole_table(const experiment& test) {
    const name_list contrasts = contrast_columns(test, true);
    const bool has_split = !test.planned.empty();
    const name_list split_columns = has_split ? name_list{"planned_share", "split_p_value"} : name_list{};
    report table(joined(joined(level_columns(test), contrasts), joined(split_columns, {"beats_control", "verdict"})));
    const name_list beats{"", "at_one_look", "yes"}, is_best{"", "best_at_one_look", "best"}; // By standing.
    for (std::size_t i = 0; i < test.arms.size(); ++i) {
        const arm& one = test.arms[i];
        const cell_list contrast = i == test.control ? cell_list(contrasts.size()) : contrast_cells(test, one, true);
        const cell_list split = has_split ? cell_list{test.planned[i], test.split_p_value} : cell_list{};
        const cell_list verdicts{beats[static_cast<std::size_t>(test.outcome.over_control[i])],
                                 is_best[static_cast<std::size_t>(test.outcome.best[i])]};
        table.add(joined(joined(level_cells(test, one), contrast), joined(split, verdicts)));
    }
    return table;
}

void print_levels(const experiment& test) {
    report table(level_columns(test));
    example::range axis{test.arms[0].level.lower, test.arms[0].level.upper};
    for (const arm& one : test.arms) {
        table.add(level_cells(test, one));
        axis = {std::min(axis.low, one.level.lower), std::max(axis.high, one.level.upper)};
    }
    report bars({"arm", test.measure() + ", on a scale from " + rounded(axis.low) + " to " + rounded(axis.high)});
    for (const arm& one : test.arms)
        bars.add({one.sums.label, example::interval_bar({one.level.lower, one.level.upper}, one.level.value, axis)});
    table.print(std::cout);
    std::cout << '\n';
    bars.print(std::cout);
    if (test.has_scores)
        std::cout << "\nThe true mean lies between lower and upper at " << percent(test.mass)
                  << " confidence, if scores can only be from " << rounded(test.scale.lower) << " to "
                  << rounded(test.scale.upper);
    else
        std::cout << "\nThe rate is the posterior mean, and lies between lower and upper with probability "
                  << test.mass;
    std::cout << ".\nThe expected loss is how far the arm's " << test.measure()
              << " is from the best one's, on average.\n";
    for (std::size_t i = 0; i < test.arms.size(); ++i)
        if (test.arms[i].leans_on_prior)
            std::cout << "As " << test.name(i) << " has so few "
                      << (test.has_scores ? "scores that differ, its" : "successes or failures, its rate,")
                      << " chances and loss lean on the prior.\n";
    std::cout << test.note << '\n';
}

void print_contrasts(const experiment& test) {
    const bool with_lifts =
        example::any_of(test.arms, [](const arm& one) { return one.over_control && one.over_control->lift; });
    report table(joined({"arm"}, contrast_columns(test, with_lifts)));
    for (std::size_t i = 0; i < test.arms.size(); ++i)
        if (i != test.control)
            table.add(joined({test.arms[i].sums.label}, contrast_cells(test, test.arms[i], with_lifts)));
    std::cout << (test.has_scores ? "Each mean against that of " : "Each rate's lift over that of ")
              << test.name(test.control) << ", the control:\n\n";
    table.print(std::cout);
    if (test.more_trials)
        std::cout << "\nA lift is settled if, after " << *test.more_trials << " more trials on each arm, either is "
                  << percent((1 + test.mass) / 2) << " likely to be the better. That is no verdict.\n";
    std::cout << '\n';
}

void print_split(const experiment& test) {
    report table({"arm", test.units(), "planned_share"});
    for (std::size_t i = 0; i < test.planned.size(); ++i) {
        const example::group sums = i < test.arms.size() ? test.arms[i].sums : example::group{"(absent)"};
        table.add({sums.label, sums.trials, report::figure{test.planned[i], percent(test.planned[i])}});
    }
    constexpr double least_shown = 0.0001;
    const std::string p = test.split_p_value < least_shown ? "p < 0.0001" : "p = " + rounded(test.split_p_value);
    std::cout << "The split " << (test.has_bad_split() ? "does not fit" : "fits") << " the plan ("
              << (test.lacks_an_arm ? "a planned arm is absent" : p + ", however often you look") << "):\n\n";
    table.print(std::cout);
    std::cout << '\n';
}

void compare(const example::options& options) {
    experiment test{options.fraction("--mass").value_or(0.95), options.whole("--more", 1),
                    options.has("--lower-is-better"), example::has_scores(options)};
    (test.has_scores ? example::analyse_scores : example::analyse_rates)(test, options);
    if (options.has("--csv")) {
        whole_table(test).print_csv(std::cout);
        std::cerr << test.note << last_sentences(test) << '\n';
        return;
    }
    print_levels(test);
    print_contrasts(test);
    if (!test.planned.empty()) print_split(test);
    std::cout << last_sentences(test) << '\n';
}

int main(int argc, char** argv) { return example::run(argc, argv, program, compare); }
