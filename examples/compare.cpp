// Which arm has the best rate, by how much, and is it worth running longer?

#include "data/titanic.hpp"
#include "support/chart.hpp"
#include "support/input.hpp"
#include "support/program.hpp"
#include "support/report.hpp"

#include <conjugate/distributions/multinomial.hpp>
#include <conjugate/inference/compare.hpp>
#include <conjugate/inference/estimate.hpp>
#include <conjugate/inference/evidence.hpp>
#include <conjugate/inference/posterior.hpp>

#include <algorithm>
#include <iostream>
#include <numeric>
#include <tuple>

namespace cj = conjugate;
using example::printable;
using example::rounded;
using belief = cj::beta_distribution<double>;

const example::command program{
    .name = "compare",
    .about = "Each arm's rate, its chance of being the best, and its lift over a control, with a verdict.\n"
             "FILE has rows of label,successes,trials; - is standard input. Without it, the classes of the Titanic are "
             "used.",
    .own_options = {{"--control", "LABEL", "the arm that lifts are measured from (default: the first)"},
                    {"--prior", "A,B", "the shapes of every arm's Beta prior (default 1,1)"},
                    {"--lower-is-better", "", "the best arm has the lowest rate, as of churn or of errors"},
                    {"--mass", "P", "the probability within each interval (default 0.95)"},
                    {"--more", "N", "the chance that N more trials on each arm would settle each lift's sign"},
                    {"--split", "SHARES", "check the planned shares of trials, such as 90,10 in the arms' order"}},
    .file_options = example::group_options(),
};

struct arm {
    example::group data;
    belief rate;
    belief merit; // The rate, or where lower is better, 1 less the rate.
    double chance_best = 0;
    double expected_loss = 0;
};

/// Whether the trials were shared out as planned. If not, users are being lost or misassigned.
struct split_check {
    std::vector<double> planned;
    double p_value;

    [[nodiscard]] bool has_failed() const { return p_value < 0.01; }
};

struct experiment {
    std::vector<arm> arms;
    std::size_t control;
    double mass;
    std::optional<std::int64_t> more_trials;
    std::optional<split_check> split;

    /// An arm is this sure to beat another just when the interval of its lift leaves out 0.
    [[nodiscard]] double confidence() const { return (1 + mass) / 2; }
};

std::vector<arm> arms_from(const example::options& options) {
    const auto shapes = options.positives("--prior").value_or(std::vector{1.0, 1.0});
    if (shapes.size() != 2) throw std::invalid_argument("--prior needs two shapes, such as 2,38");
    const auto groups = example::load_arms(options, {example::data::titanic});
    if (groups.size() < 2) throw std::invalid_argument("there is only one arm, and nothing to compare it with");

    std::vector<arm> arms;
    std::vector<belief> merits;
    for (const auto& group : groups) {
        const belief rate =
            posterior(belief(shapes[0], shapes[1]), {cj::successes(group.successes), cj::out_of(group.trials)});
        merits.push_back(options.has("--lower-is-better") ? belief(rate.beta(), rate.alpha()) : rate);
        arms.push_back({group, rate, merits.back()});
    }
    const auto chances = cj::probability_best(merits);
    const auto losses = cj::expected_loss(merits);
    for (std::size_t i = 0; i < arms.size(); ++i) {
        arms[i].chance_best = chances[i];
        arms[i].expected_loss = losses[i];
    }
    return arms;
}

/// For a message.
std::string labels_of(const std::vector<arm>& arms) {
    constexpr std::size_t most_listed = 10;
    std::string labels;
    for (std::size_t i = 0; i < std::min(arms.size(), most_listed); ++i)
        labels += (i > 0 ? ", " : "") + example::in_quotes(arms[i].data.label);
    return arms.size() > most_listed ? labels + " and more" : labels;
}

std::size_t find_control(const std::vector<arm>& arms, const std::optional<std::string>& label) {
    if (!label) return 0;
    for (std::size_t i = 0; i < arms.size(); ++i)
        if (arms[i].data.label == *label) return i;
    throw std::invalid_argument("--control " + example::in_quotes(*label) + " is none of the arms: " + labels_of(arms));
}

/// The inverse of the Bayes factor of unknown shares against the planned ones is a p-value that stays valid however
/// often one looks (Lindon and Malek 2022).
std::optional<split_check> check_split(const std::vector<arm>& arms, const example::options& options) {
    auto shares = options.positives("--split");
    if (!shares) return std::nullopt;
    if (shares->size() != arms.size())
        throw std::invalid_argument("--split needs a share for each of the " + std::to_string(arms.size()) +
                                    " arms, in this order: " + labels_of(arms));
    constexpr double concentration = 100; // Expects a faulty split to be some points off. Any value is valid.
    const double total = std::accumulate(shares->begin(), shares->end(), 0.0);
    std::vector<double> alphas;
    std::vector<std::int64_t> trials;
    for (std::size_t i = 0; i < arms.size(); ++i) {
        (*shares)[i] /= total;
        alphas.push_back(concentration * (*shares)[i]);
        trials.push_back(arms[i].data.trials);
    }
    const cj::counts seen(trials);
    const double log_factor = log_counts_evidence(cj::dirichlet_distribution(alphas), seen) -
                              logpdf(cj::multinomial_distribution(seen.total(), *shares), seen);
    return split_check{*shares, std::min(1.0, std::exp(-log_factor))};
}

/// The median lift, with its interval.
cj::estimate lift_of(const arm& one, const arm& base, double mass) {
    const auto [lower, upper] = lift_interval(one.rate, base.rate, mass);
    return {lift_interval(one.rate, base.rate, 0).lower, lower, upper};
}

std::string percent(double share) { return rounded(100 * share) + '%'; }
std::string signed_percent(double lift) { return std::string(lift > 0 ? "+" : "").append(percent(lift)); }

/// Never rounds a chance to a certainty.
std::string chance_text(double chance) { return chance > 0.9999 ? "over 99.99%" : percent(chance); }

// The tables

using cell_list = std::vector<example::report::cell>;
using name_list = std::vector<std::string>;

template <class List> List joined(List first, const List& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

name_list rate_columns() {
    return {"arm", "successes", "trials", "rate", "lower", "upper", "chance_best", "expected_loss"};
}

cell_list rate_cells(const experiment& test, const arm& one) {
    const auto& [label, successes, trials] = one.data;
    const auto [lower, upper] = equal_tailed_interval(one.rate, test.mass);
    return {label, successes, trials, mean(one.rate), lower, upper, one.chance_best, one.expected_loss};
}

name_list lift_columns(const experiment& test) {
    name_list columns{"lift", "lift_lower", "lift_upper", "chance_better"};
    if (test.more_trials) columns.emplace_back("chance_settled");
    return columns;
}

/// `shown` turns a lift into its cell.
cell_list lift_cells(const experiment& test, const arm& one, const auto& shown) {
    const arm& control = test.arms[test.control];
    const auto [lift, lower, upper] = lift_of(one, control, test.mass);
    cell_list row{shown(lift), shown(lower), shown(upper), probability_greater(one.merit, control.merit)};
    if (test.more_trials)
        row.emplace_back(probability_of_decision(one.rate, control.rate, *test.more_trials, test.confidence()));
    return row;
}

example::report whole_table(const experiment& test) {
    const name_list split_columns = test.split ? name_list{"planned_share", "split_p_value"} : name_list{};
    example::report table(joined(joined(rate_columns(), lift_columns(test)), split_columns));
    for (std::size_t i = 0; i < test.arms.size(); ++i) {
        const cell_list lifts =
            i == test.control ? cell_list(lift_columns(test).size()) : lift_cells(test, test.arms[i], std::identity());
        const cell_list split = test.split ? cell_list{test.split->planned[i], test.split->p_value} : cell_list{};
        table.add(joined(joined(rate_cells(test, test.arms[i]), lifts), split));
    }
    return table;
}

example::report lift_table(const experiment& test) {
    example::report table(joined({"arm"}, lift_columns(test)));
    for (std::size_t i = 0; i < test.arms.size(); ++i)
        if (i != test.control)
            table.add(joined({test.arms[i].data.label}, lift_cells(test, test.arms[i], signed_percent)));
    return table;
}

void print_rates(const experiment& test) {
    example::report table(rate_columns());
    example::range axis{1, 0};
    for (const arm& one : test.arms) {
        table.add(rate_cells(test, one));
        const auto [lower, upper] = equal_tailed_interval(one.rate, test.mass);
        axis = {std::min(axis.low, lower), std::max(axis.high, upper)};
    }
    example::report bars({"arm", "rate, on a scale from " + rounded(axis.low) + " to " + rounded(axis.high)});
    for (const arm& one : test.arms) {
        const auto [lower, upper] = equal_tailed_interval(one.rate, test.mass);
        bars.add({one.data.label, example::interval_bar({lower, upper}, mean(one.rate), axis)});
    }
    table.print(std::cout);
    std::cout << '\n';
    bars.print(std::cout);
    std::cout << "\nThe rate is the posterior mean, and lies between lower and upper with probability " << test.mass
              << ".\nThe expected loss is how far the arm's rate is from the best one's, on average.\n\n";
}

void print_split(const experiment& test, const split_check& split) {
    example::report table({"arm", "trials", "planned"});
    double total = 0;
    for (const arm& one : test.arms) total += static_cast<double>(one.data.trials);
    for (std::size_t i = 0; i < test.arms.size(); ++i)
        table.add({test.arms[i].data.label, test.arms[i].data.trials, total * split.planned[i]});
    std::cout << "The split " << (split.has_failed() ? "does not fit" : "fits")
              << " the plan (p = " << rounded(split.p_value) << ", however often you look):\n\n";
    table.print(std::cout);
    std::cout << '\n';
}

std::string verdict(const experiment& test) {
    if (test.split && test.split->has_failed())
        return "Do not trust this comparison until you know why the trials were not split as planned.";
    std::vector<arm> ranked = test.arms;
    std::ranges::sort(ranked, {},
                      [](const arm& one) { return std::tuple(-one.chance_best, one.expected_loss, one.data.label); });
    const arm& leader = ranked[0];
    const arm& control = test.arms[test.control];
    const arm& base = leader.data.label == control.data.label ? ranked[1] : control;
    const auto [lift, lower, upper] = lift_of(leader, base, test.mass);

    const std::string name = printable(leader.data.label);
    const std::string chance = chance_text(leader.chance_best);
    const std::string standing = leader.chance_best >= test.confidence()
                                     ? name + " is the best arm, with a chance of " + chance
                                     : "No arm is clearly the best: " + name + " leads, with a chance of " + chance;
    return standing + ", and its rate is " + percent(std::abs(lift)) + (lift < 0 ? " below" : " above") + " that of " +
           printable(base.data.label) + " (" + percent(test.mass) + " interval: " + signed_percent(lower) + " to " +
           signed_percent(upper) + ").";
}

void compare(const example::options& options) {
    const double mass = options.fraction("--mass").value_or(0.95);
    const auto more_trials = options.whole("--more", 1);
    const std::vector<arm> arms = arms_from(options);
    const experiment test{arms, find_control(arms, options.text("--control")), mass, more_trials,
                          check_split(arms, options)};
    if (options.has("--csv")) return whole_table(test).print_csv(std::cout);

    const example::report lifts = lift_table(test); // First, since a --more that is too large is refused here.
    print_rates(test);
    std::cout << "Each rate's lift over that of " << printable(arms[test.control].data.label) << ", the control:\n\n";
    lifts.print(std::cout);
    if (more_trials)
        std::cout << "\nA lift is settled if, after " << *more_trials
                  << " more trials on each arm, its interval leaves out 0.\n";
    std::cout << '\n';
    if (test.split) print_split(test, *test.split);
    std::cout << verdict(test) << '\n';
}

int main(int argc, char** argv) { return example::run(argc, argv, program, compare); }
