// Which arm has the best rate, by how much, and is it worth running longer?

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
             "used.",
    .own_options = {{"--control", "LABEL", "the arm that lifts are measured from (default: the first)"},
                    {"--prior", "A,B", "the shapes of every arm's Beta prior (default 1,1); no verdict rests on it"},
                    {"--lower-is-better", "", "the best arm has the lowest rate, as of churn or of errors"},
                    {"--mass", "P",
                     "the probability within each interval, and the verdict's confidence (default 0.95)"},
                    {"--more", "N", "the chance that each lift's interval leaves out 0 after N more trials an arm"},
                    {"--split", "SHARES", "check the planned shares of trials, such as 90,10 in the arms' order"}},
    .file_options = example::experiment_options(),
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

/// A loss shows as 0 if it is too small to change the digits that are shown of the rate.
report::figure as_loss(double loss, double rate) {
    constexpr double least_share_shown = 0.00005;
    return {loss, rounded(loss < least_share_shown * std::min(rate, 1 - rate) ? 0 : loss)};
}

name_list rate_columns() {
    return {"arm", "successes", "trials", "rate", "lower", "upper", "chance_best", "expected_loss"};
}

cell_list rate_cells(const experiment& test, const arm& one) {
    const auto& [label, successes, trials] = one.sums;
    const auto [lower, upper] = equal_tailed_interval(one.rate, test.mass);
    const double rate = mean(one.rate);
    return {label, successes, trials, rate, lower, upper, as_chance(one.chance_best), as_loss(one.expected_loss, rate)};
}

name_list lift_columns(const experiment& test) {
    name_list columns{"lift", "lift_lower", "lift_upper", "chance_better"};
    if (test.more_trials) columns.emplace_back("chance_settled");
    return columns;
}

/// The median lift with its interval. One that is the prior's is in the CSV, and is not shown to a person.
cell_list lift_cells(const experiment& test, const arm& one) {
    const arm& control = test.arms[test.control];
    const bool is_the_priors = one.is_mostly_prior || control.is_mostly_prior || control.data.successes() == 0;
    const auto as_lift = [&](double lift) {
        return report::figure{lift, is_the_priors ? "-" : std::string(lift > 0 ? "+" : "").append(percent(lift))};
    };
    const auto [lower, upper] = lift_interval(one.rate, control.rate, test.mass);
    cell_list row{as_lift(lift_interval(one.rate, control.rate, 0).lower), as_lift(lower), as_lift(upper),
                  as_chance(probability_greater(one.merit, control.merit))};
    const double sure_of_sign =
        (1 + test.mass) / 2; // An arm is this sure to be ahead just when the interval is above 0.
    if (test.more_trials)
        row.emplace_back(as_chance(probability_of_decision(one.rate, control.rate, *test.more_trials, sure_of_sign)));
    return row;
}

std::string verdict_cell(const experiment& test, std::size_t i) {
    if (i != test.outcome.leader || test.outcome.earned == example::standing::none) return "";
    return test.outcome.earned == example::standing::best ? "best" : "best_at_one_look";
}

report whole_table(const experiment& test) {
    const name_list split_columns = test.split ? name_list{"planned_share", "split_p_value"} : name_list{};
    report table(joined(joined(rate_columns(), lift_columns(test)), joined(split_columns, {"verdict"})));
    for (std::size_t i = 0; i < test.arms.size(); ++i) {
        const cell_list lifts =
            i == test.control ? cell_list(lift_columns(test).size()) : lift_cells(test, test.arms[i]);
        const cell_list split = test.split ? cell_list{test.split->planned(i), test.split->p_value()} : cell_list{};
        table.add(joined(joined(rate_cells(test, test.arms[i]), lifts), joined(split, {verdict_cell(test, i)})));
    }
    return table;
}

report lift_table(const experiment& test) {
    report table(joined({"arm"}, lift_columns(test)));
    for (std::size_t i = 0; i < test.arms.size(); ++i)
        if (i != test.control) table.add(joined({test.arms[i].sums.label}, lift_cells(test, test.arms[i])));
    return table;
}

void print_rates(const experiment& test) {
    report table(rate_columns());
    example::range axis{1, 0};
    for (const arm& one : test.arms) {
        table.add(rate_cells(test, one));
        const auto [lower, upper] = equal_tailed_interval(one.rate, test.mass);
        axis = {std::min(axis.low, lower), std::max(axis.high, upper)};
    }
    report bars({"arm", "rate, on a scale from " + rounded(axis.low) + " to " + rounded(axis.high)});
    for (const arm& one : test.arms) {
        const auto [lower, upper] = equal_tailed_interval(one.rate, test.mass);
        bars.add({one.sums.label, example::interval_bar({lower, upper}, mean(one.rate), axis)});
    }
    table.print(std::cout);
    std::cout << '\n';
    bars.print(std::cout);
    std::cout << "\nThe rate is the posterior mean, and lies between lower and upper with probability " << test.mass
              << ".\nThe expected loss is how far the arm's rate is from the best one's, on average.\n";
    for (const arm& one : test.arms)
        if (one.is_mostly_prior) std::cout << "The figures for " << name_of(one) << " come mostly from the prior.\n";
    std::cout << note_on_rows(test) << '\n';
}

void compare(const example::options& options) {
    const experiment test(options);
    if (options.has("--csv")) {
        whole_table(test).print_csv(std::cout);
        std::cerr << note_on_rows(test) << last_sentence(test) << '\n';
        return;
    }

    const report lifts = lift_table(test); // First, since a --more that is too large is refused here.
    print_rates(test);
    std::cout << "Each rate's lift over that of " << name_of(test.arms[test.control]) << ", the control:\n\n";
    lifts.print(std::cout);
    if (test.more_trials)
        std::cout << "\nA lift is settled if, after " << *test.more_trials
                  << " more trials on each arm, its interval leaves out 0. That is no verdict.\n";
    std::cout << '\n';
    if (test.split) test.split->print(std::cout);
    std::cout << last_sentence(test) << '\n';
}

int main(int argc, char** argv) { return example::run(argc, argv, program, compare); }
