// Arms whose measure is a rate of success.
#pragma once

#include "data/titanic.hpp"
#include "experiment.hpp"

#include <conjugate/inference/compare.hpp>
#include <conjugate/inference/posterior.hpp>
#include <conjugate/inference/verdict.hpp>

namespace example {

class rate_measure {
public:
    using sum = trial_sum;

    std::vector<group> groups;
    strata<sum> compared;

    rate_measure(const options& given, const experiment& test, added_rows<sum>& added) : test_(&test) {
        const auto shapes = given.positives("--prior").value_or(std::vector{1.0, 1.0});
        if (shapes.size() != 2) throw std::invalid_argument("--prior needs two shapes, such as 2,38");
        prior_ = {shapes[0], shapes[1]};
        groups = load_arms(given, {data::titanic},
                           [&](const sheet& file, const record& row, std::size_t i, auto successes, auto trials) {
                               added(file, row, i, {successes, trials});
                           });
        const auto is_impossible = [](const sum& each) { return each.successes < 0 || each.successes > each.trials; };
        if (const auto value = added.has_by ? added.columns[0].value_with(is_impossible) : std::nullopt)
            throw input_error("--by cannot compare within " + in_quotes(*value) + " of " + added.columns[0].name.text +
                              ", where an arm has more successes or failures than trials");
        std::vector<sum> whole;
        for (const group& each : groups) whole.push_back({each.successes, each.trials});
        compared = added.to_compare(whole);
    }

    /// The failures and successes, as scores of 0 and 1.
    static tally as_tally(const sum& each) {
        const conjugate::trials data = as_trials(each);
        tally list;
        add_to(list, {{0, static_cast<double>(data.failures())}, {1, static_cast<double>(data.successes())}});
        return list;
    }

    /// Returns the belief about each arm's merit: its rate, or where lower is better, 1 less its rate.
    auto describe(std::vector<arm>& arms) {
        const auto all = as_trials(compared, false);
        const auto data = test_->by ? conjugate::standardised_trials(all) : all[0];
        const conjugate::trials pooled = std::accumulate(data.begin(), data.end(), conjugate::trials());
        std::vector<belief> merits;
        for (std::size_t i = 0; i < arms.size(); ++i) {
            const belief& rate = rates_.emplace_back(posterior(prior_, data[i]));
            const auto [lower, upper] = equal_tailed_interval(rate, test_->mass);
            arms[i].seen = rate_of(data[i]);
            arms[i].worth = static_cast<double>(data[i].total());
            arms[i].is_mostly_prior = is_mostly_prior(data[i], pooled);
            arms[i].level = {mean(rate), lower, upper};
            merits.push_back(test_->is_lower_better ? belief(rate.beta(), rate.alpha()) : rate);
        }
        return merits;
    }

    /// The lift is the median one.
    [[nodiscard]] contrast contrast_of(std::size_t i, std::size_t control) const {
        const belief &rate = rates_[i], &base = rates_[control];
        const auto [lower, upper] = lift_interval(rate, base, test_->mass);
        contrast result;
        result.lift = {lift_interval(rate, base, 0).lower, lower, upper};
        const double sure_of_sign = (1 + test_->mass) / 2; // An arm is this sure to lead if the interval is above 0.
        if (test_->more_trials)
            result.chance_settled = probability_of_decision(rate, base, *test_->more_trials, sure_of_sign);
        return result;
    }

    [[nodiscard]] standing standing_of(std::size_t i, const strata<sum>& all) const {
        const auto merits = as_trials(all, test_->is_lower_better);
        if (clear_winner(merits, conjugate::looks::any, test_->mass) == i) return standing::best;
        const bool is_clear = clear_winner(merits, conjugate::looks::one, test_->mass) == i;
        return is_clear ? standing::best_at_one_look : standing::none;
    }

    [[nodiscard]] std::optional<double> size_to_tell_apart(std::size_t first, std::size_t second) const {
        const auto [low, high] = std::minmax(test_->arms[first].seen, test_->arms[second].seen);
        constexpr double least_detectable = 1e-16; // Of lift^2 * rate. Below it, the trials would pass 2^63.
        if ((high - low) * (high - low) <= least_detectable * high) return std::nullopt;
        return static_cast<double>(conjugate::trials_to_detect(high, low / high - 1, planned_power, test_->mass));
    }

private:
    using belief = conjugate::beta_distribution<double>;

    /// Successes or failures past the trials are left out. They arise when a purchase is booked on a later day.
    static conjugate::trials as_trials(const sum& each) {
        return {conjugate::successes(std::clamp<std::int64_t>(each.successes, 0, each.trials)),
                conjugate::out_of(each.trials)};
    }

    static strata<conjugate::trials> as_trials(const strata<sum>& all, bool swaps_outcomes) {
        strata<conjugate::trials> result(all.size());
        for (std::size_t i = 0; i < all.size(); ++i) {
            for (const sum& each : all[i]) {
                const conjugate::trials data = as_trials(each);
                result[i].push_back(swaps_outcomes ? as_trials({data.failures(), data.total()}) : data);
            }
        }
        return result;
    }

    static double rate_of(const conjugate::trials& data) {
        return data.total() == 0 ? 0 : static_cast<double>(data.successes()) / static_cast<double>(data.total());
    }

    /// Whether the prior holds as many successes as the arm has, and as it would have at the rate of all the arms
    /// together; or the same of failures. A prior counts for at least one of each.
    [[nodiscard]] bool is_mostly_prior(const conjugate::trials& data, const conjugate::trials& pooled) const {
        const auto is_outweighed = [&](std::int64_t seen, double pooled_rate, double shape) {
            const double expected = pooled_rate * static_cast<double>(data.total());
            return std::max(static_cast<double>(seen), expected) <= std::max(shape, 1.0);
        };
        return is_outweighed(data.successes(), rate_of(pooled), prior_.alpha()) ||
               is_outweighed(data.failures(), 1 - rate_of(pooled), prior_.beta());
    }

    const experiment* test_;
    belief prior_{1, 1};
    std::vector<belief> rates_;
};

} // namespace example
