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

void add_level(report& table, const experiment& test, const arm& one) {
    table.add().put("arm", one.sums.label);
    if (!test.has_scores) table.put("successes", one.sums.successes);
    table.put(test.units(), one.sums.trials).put(test.measure(), one.level.value);
    table.put("lower", one.level.lower).put("upper", one.level.upper);
    table.put("chance_best", as_chance(one.chance_best)).put("expected_loss", as_loss(test, one));
}

/// The control's own cells are blank.
void put_contrast(report& table, const experiment& test, std::size_t i, bool with_lifts) {
    const auto put = [&](const std::string& name, const std::optional<conjugate::estimate>& found, auto text) {
        const auto cell = [&](double x) {
            return found ? report::figure{x, (x > 0 ? "+" : "") + text(x)} : report::cell();
        };
        const auto [value, lower, upper] = found.value_or(conjugate::estimate{});
        table.put(name, cell(value)).put(name + "_lower", cell(lower)).put(name + "_upper", cell(upper));
    };
    const arm& one = test.arms[i];
    const auto& contrast = one.over_control;
    if (test.has_scores) put("difference", contrast ? std::optional(contrast->difference) : std::nullopt, rounded);
    if (with_lifts) put("lift", contrast ? contrast->lift : std::nullopt, percent);
    table.put("chance_better", i == test.control ? report::cell() : as_chance(one.chance_better));
    if (test.more_trials)
        table.put("chance_settled", i == test.control ? report::cell() : as_chance(one.chance_settled));
}

report whole_table(const experiment& test) {
    constexpr const char *beats[] = {"", "at_one_look", "yes"}, *is_best[] = {"", "best_at_one_look", "best"};
    report table;
    for (std::size_t i = 0; i < test.arms.size(); ++i) {
        add_level(table, test, test.arms[i]);
        put_contrast(table, test, i, true);
        if (!test.planned.empty()) table.put("planned_share", test.planned[i]).put("split_p_value", test.split_p_value);
        table.put("beats_control", beats[static_cast<int>(test.outcome.over_control[i])]);
        table.put("verdict", is_best[static_cast<int>(test.outcome.best[i])]);
    }
    return table;
}

void print_levels(const experiment& test) {
    report table;
    example::range axis{test.arms[0].level.lower, test.arms[0].level.upper};
    for (const arm& one : test.arms) {
        add_level(table, test, one);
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
    report table;
    for (std::size_t i = 0; i < test.arms.size(); ++i)
        if (i != test.control) put_contrast(table.add().put("arm", test.arms[i].sums.label), test, i, with_lifts);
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
