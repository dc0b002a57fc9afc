// Arms whose measure is a mean score: stars, net promoters, or revenue for each visitor.
#pragma once

#include "experiment.hpp"
#include "score_verdict.hpp"

namespace example {

class score_measure {
public:
    using sum = tally;

    std::vector<group> groups;
    strata<sum> compared;

    score_measure(const options& given, experiment& test, added_rows<sum>& added) : test_(&test) {
        for (const std::string option : {"--prior", "--more"})
            if (given.has(option)) throw input_error(option + " is for rates, and cannot go with --value or --scores");
        score_table table = load_scores(given, true, std::ref(added));
        range_ = {table.scale.front(), table.scale.back()};
        if (table.scale.size() == 1)
            throw input_error("every score is " + rounded(range_.lowest) + ", so there is nothing to compare");
        test.scale = {range_.lowest, range_.highest};
        constexpr double merged_width = 0.25;
        prior_ = coarsened(spread_over(table.scale, prior_size), merged_width);
        for (const tally& each : table.tallies) add_to(pooled_, each);
        tidy(pooled_);
        groups = std::move(table.groups);
        compared = added.to_compare(std::move(table.tallies));
    }

    static const tally& as_tally(const sum& each) { return each; }

    /// Returns the belief about each arm's merit: its mean, or where lower is better, minus its mean.
    auto describe(std::vector<arm>& arms) {
        data_ = on_common_mix(compared);
        std::vector<score_belief> merits;
        for (std::size_t i = 0; i < arms.size(); ++i) {
            const auto [lower, upper] = range_.interval_of(data_[i], test_->mass);
            const double seen = arms[i].seen = mean_of(data_[i]);
            arms[i].worth = size_of(data_[i]);
            arms[i].is_mostly_prior = is_mostly_prior(data_[i]);
            arms[i].level = {data_[i].empty() ? mean_of(prior_) : seen, lower, upper};
            merits.push_back(belief_from(as_merits(data_[i]), as_merits(prior_)));
        }
        return merits;
    }

    /// Each end of an interval has the guard that the verdict has, so the two agree.
    [[nodiscard]] contrast contrast_of(std::size_t i, std::size_t control) const {
        const score_belief worst = range_.at_worst(data_[i]), worst_base = range_.at_worst(data_[control]);
        const score_belief best = range_.at_best(data_[i]), best_base = range_.at_best(data_[control]);
        const double own = test_->arms[i].level.value, base = test_->arms[control].level.value, mass = test_->mass;
        contrast result;
        result.difference = {own - base, difference_interval(worst, best_base, mass).lower,
                             difference_interval(best, worst_base, mass).upper};
        if (test_->has_lifts() && test_->arms[control].seen > 0)
            result.lift = {own / base - 1, lift_interval(worst, best_base, mass).lower,
                           lift_interval(best, worst_base, mass).upper};
        return result;
    }

    [[nodiscard]] standing standing_of(std::size_t i, const strata<sum>& all) const {
        for (std::size_t rival = 0; rival < all.front().size(); ++rival) {
            if (rival == i) continue;
            const auto pair = on_common_mix(test_->is_lower_better ? pair_in(all, rival, i) : pair_in(all, i, rival));
            if (!is_clearly_above(pair[0], pair[1], range_, test_->mass)) return standing::none;
        }
        return standing::best_at_one_look;
    }

    [[nodiscard]] std::optional<double> size_to_tell_apart(std::size_t first, std::size_t second) const {
        const arm &one = test_->arms[first], &other = test_->arms[second];
        if (one.seen == other.seen) return std::nullopt;
        // The formula is too hopeful for a few scores. A size that has not found the gap must about double to do so.
        const double size = std::max(size_to_find_gap(data_[first], data_[second], range_, planned_power, test_->mass),
                                     2 * std::min(one.worth, other.worth));
        constexpr double past_finding = 1e18;
        return size < past_finding ? std::optional(size) : std::nullopt;
    }

private:
    /// For scores of 0 and 1, that makes it the uniform prior. Only the chances and the losses rest on it.
    static constexpr double prior_size = 2;

    [[nodiscard]] tally as_merits(tally list) const {
        for (scored_count& each : list) each.score *= test_->is_lower_better ? -1 : 1;
        return list;
    }

    /// Whether the prior outweighs the arm's scores other than the commonest, such as its purchases: both those that it
    /// has, and those that it would have at the share of all the arms together.
    [[nodiscard]] bool is_mostly_prior(const tally& data) const {
        const auto uncommon = [](const tally& list) {
            return list.empty() ? 0 : size_of(list) - std::ranges::max(list, {}, &scored_count::count).count;
        };
        return std::max(uncommon(data), size_of(data) * uncommon(pooled_) / size_of(pooled_)) <= prior_size / 2;
    }

    const experiment* test_;
    score_range range_{};
    tally prior_;
    tally pooled_;
    std::vector<tally> data_; ///< Each arm's scores, on a common mix of the strata.
};

} // namespace example
