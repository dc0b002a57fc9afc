// An experiment's arms, as the file and the options give them.
#pragma once

#include "data/titanic.hpp"
#include "split.hpp"
#include "verdict.hpp"

#include <conjugate/inference/compare.hpp>
#include <conjugate/inference/posterior.hpp>

namespace example {

using belief = conjugate::beta_distribution<double>;

struct arm {
    group sums;
    conjugate::trials data; ///< The sums, or under --by, the trials that stand for the arm on an even mix of strata.
    belief rate;
    belief merit; ///< The rate, or where lower is better, 1 less the rate.
    bool is_mostly_prior = false;
    double chance_best = 0;
    double expected_loss = 0;
};

class experiment {
public:
    explicit experiment(const options& given)
        : mass(given.fraction("--mass").value_or(0.95)), more_trials(given.whole("--more", 1)),
          is_lower_better(given.has("--lower-is-better")) {
        const auto shapes = given.positives("--prior").value_or(std::vector{1.0, 1.0});
        if (shapes.size() != 2) throw std::invalid_argument("--prior needs two shapes, such as 2,38");
        const auto groups = load_arms(given, {data::titanic}, std::ref(added));
        if (groups.size() < 2) throw std::invalid_argument("there is only one arm, and nothing to compare it with");
        if (given.has("--by") && given.text("--by") != "none") by = &added.columns.at(0);

        const strata all = strata_of(groups);
        set_arms(groups, by ? conjugate::standardised_trials(all) : all[0], {shapes[0], shapes[1]});
        control = find_control(given.text("--control"));
        if (const auto shares = given.shares("--split")) check_split(*shares);
        decide(as_merits(all, is_lower_better));
    }

    experiment(const experiment&) = delete; // It points into itself.
    experiment& operator=(const experiment&) = delete;

    double mass;
    std::optional<std::int64_t> more_trials;
    bool is_lower_better;
    added_rows added;
    const column_sums* by = nullptr;
    std::vector<arm> arms;
    std::size_t control = 0;
    std::optional<split_check> split;
    verdict outcome;

    [[nodiscard]] bool has_added_rows() const { return std::cmp_greater(added.rows, arms.size()); }

    /// The greater this is, the better the arm has done so far. An arm with no trials comes last.
    [[nodiscard]] double record_of(const arm& one) const {
        if (one.data.total() == 0) return -2;
        return is_lower_better ? -rate_of(one.data) : rate_of(one.data);
    }

private:
    /// Without --by, there is one stratum.
    [[nodiscard]] strata strata_of(const std::vector<group>& groups) const {
        if (!by) {
            strata whole(1);
            for (const group& each : groups)
                whole[0].emplace_back(conjugate::successes(each.successes), conjugate::out_of(each.trials));
            return whole;
        }
        if (const auto value = by->impossible_value())
            throw input_error("--by cannot compare within " + in_quotes(*value) + " of " + by->name +
                              ", where an arm has more successes than trials");
        if (by->values() * groups.size() * sizeof(conjugate::trials) > added_rows::most_bytes)
            throw input_error("--by would need over 50 MB for every arm under every value of " + by->name);
        std::vector<std::size_t> every_arm(groups.size());
        std::iota(every_arm.begin(), every_arm.end(), std::size_t{0});
        strata all = by->of_arms(every_arm);
        if (!any_of(all, [](auto& stratum) { return all_of(stratum, &conjugate::trials::total); }))
            throw input_error("--by needs some value of " + by->name + " that has trials of every arm");
        return all;
    }

    void set_arms(const std::vector<group>& groups, const std::vector<conjugate::trials>& data, const belief& prior) {
        const conjugate::trials pooled = std::accumulate(data.begin(), data.end(), conjugate::trials());
        std::vector<belief> merits;
        for (std::size_t i = 0; i < groups.size(); ++i) {
            const belief rate = posterior(prior, data[i]);
            merits.push_back(is_lower_better ? belief(rate.beta(), rate.alpha()) : rate);
            arms.push_back({groups[i], data[i], rate, merits.back(), is_mostly_prior(data[i], pooled, prior)});
        }
        const auto chances = conjugate::probability_best(merits);
        const auto losses = conjugate::expected_loss(merits);
        for (std::size_t i = 0; i < arms.size(); ++i) {
            arms[i].chance_best = chances[i];
            arms[i].expected_loss = losses[i];
        }
    }

    /// Whether the prior holds as many successes as the arm has, and as it would have at the rate of all the arms
    /// together; or the same of failures. A prior counts for at least one of each.
    static bool is_mostly_prior(const conjugate::trials& data, const conjugate::trials& pooled, const belief& prior) {
        const auto is_outweighed = [&](std::int64_t seen, double pooled_rate, double shape) {
            const double expected = pooled_rate * static_cast<double>(data.total());
            return std::max(static_cast<double>(seen), expected) <= std::max(shape, 1.0);
        };
        return is_outweighed(data.successes(), rate_of(pooled), prior.alpha()) ||
               is_outweighed(data.failures(), 1 - rate_of(pooled), prior.beta());
    }

    /// For a message.
    [[nodiscard]] std::string labels() const {
        std::string text;
        for (std::size_t i = 0; i < std::min(arms.size(), most_listed); ++i)
            text += (i > 0 ? ", " : "") + in_quotes(arms[i].sums.label);
        return arms.size() > most_listed ? text + " and more" : text;
    }

    [[nodiscard]] std::size_t find_control(const std::optional<std::string>& label) const {
        if (!label) return 0;
        for (std::size_t i = 0; i < arms.size(); ++i)
            if (arms[i].sums.label == *label) return i;
        throw std::invalid_argument("--control " + in_quotes(*label) + " is none of the arms: " + labels());
    }

    void check_split(const std::vector<double>& shares) {
        if (shares.size() < arms.size())
            throw std::invalid_argument("--split needs a share for each of the " + std::to_string(arms.size()) +
                                        " arms, in this order: " + labels());
        std::vector<std::string> names;
        std::vector<std::int64_t> trials;
        for (const arm& one : arms) {
            names.push_back(one.sums.label);
            trials.push_back(one.sums.trials);
        }
        split.emplace(names, trials, shares);
    }

    void decide(const strata& merits) {
        const auto leader = std::ranges::max_element(arms, {}, [&](const arm& one) { return record_of(one); });
        outcome.leader = static_cast<std::size_t>(leader - arms.begin());
        if (split && split->has_failed()) return;
        outcome.earned = standing_of(outcome.leader, merits, mass);
        if (by || !has_added_rows()) return;
        for (const column_sums& column : added.columns)
            for (std::size_t rival = 0; rival < arms.size() && !outcome.spoiled_by; ++rival)
                if (rival != outcome.leader) outcome.check_within(column, rival, is_lower_better, mass);
    }
};

} // namespace example
