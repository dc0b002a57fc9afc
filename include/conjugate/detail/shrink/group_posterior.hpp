// A group's rate, with the population integrated out. Each node of the grid gives the group two Betas, one if it is
// ordinary and one if it stands apart, and its posterior is the mixture of them all.
//
// That is too many Betas to find a quantile of. So any run of them whose mixture is as good as a single Beta is
// replaced by that Beta. With many groups, two stand for the whole grid.
#pragma once

#include <conjugate/detail/shrink/beta_mixture.hpp>
#include <conjugate/detail/shrink/prior_grid.hpp>

namespace conjugate::detail {

/// The logits of a posterior mean, and of the lower and upper ends of an interval.
using logit_estimate = std::array<tolerant_value, 3>;

/// `Rows` is a vector of prior_row.
template <class Rows> class group_posterior {
public:
    /// `tail` is the chance on each side of an interval. The rows must outlive this.
    group_posterior(Rows& rows, const trials& group, double tail) : rows_(rows), group_(group), tail_(tail) {
        std::vector<mixture_part> means; // of the group's Betas along one row
        apart_.reserve(rows.size() * rows[rows.size() / 2].size());
        for (prior_row& row : rows) {
            means.clear();
            for (prior_node& node : row) {
                const double odds = node.population.apart_odds(group);
                means.push_back({node.weight / (1 + odds), node.population.ordinary.updated(group).mean});
                const rate_prior if_apart = node.population.apart.updated(group);
                apart_.push_back(betas_around({means.back().weight * odds, if_apart.mean}, if_apart.concentration));
            }
            ordinary_.push_back(
                betas_around(combined(means), row[0].population.ordinary.concentration + to<double>(group.total())));
        }
    }

    /// A guess only saves time.
    [[nodiscard]] logit_estimate estimate(const std::optional<logit_estimate>& guess) {
        constexpr double mean_tolerance = 3e-6;
        const mixture_part whole = combined(std::array{combined(ordinary_), combined(apart_)});
        const tolerant_value mean{logit_of(whole.mean), mean_tolerance};
        if (tail_ == 0) return {{mean, {-farthest_logit}, {farthest_logit}}};
        add_betas(ordinary_, true);
        add_betas(apart_, false);
        const auto end_on = [&](side s, std::size_t k) {
            const double start = guess ? (*guess)[k].value : logit_of(beta_quantile(matched_beta(whole), s, tail_));
            return mixture_quantile(betas_, s, tail_, start);
        };
        return {mean, end_on(side::lower, 1), end_on(side::upper, 2)};
    }

private:
    /// A Beta with less than this share of a tail for its weight is left out.
    static constexpr double negligible_share = 1e-6;

    /// Adds Betas that stand for a run of parts: one if that will do, or else those of each half.
    void add_betas(std::span<mixture_part> parts, bool are_rows) {
        // A run adds its weight times its error to the tail. Allowing an error in proportion to 1 / sqrt(weight) lets
        // light runs be rough, while the sum over many runs stays small.
        constexpr double allowed_share_of_tail = 2e-4;
        const mixture_part run = combined(parts);
        if (run.weight <= negligible_share * tail_) return;
        const bool is_one_beta = parts.size() == 1 && !are_rows;
        if (is_one_beta || error_of_matching(run) * sqrt(run.weight) <= allowed_share_of_tail * tail_)
            return betas_.push_back({run.weight, matched_beta(run)});
        if (parts.size() == 1)
            return add_row(rows_[static_cast<std::size_t>(parts.data() - ordinary_.data())], run.weight);

        const auto middle = parts.begin() + std::ssize(parts) / 2;
        const auto odds = [](const mixture_part& part) { return part.mean.x / part.mean.y; };
        if (!are_rows) std::ranges::nth_element(parts, middle, {}, odds); // a wide Beta depends on mu alone
        add_betas({parts.begin(), middle}, are_rows);
        add_betas({middle, parts.end()}, are_rows);
    }

    /// The Betas of neighbouring nodes must overlap, or their mixture's cdf is a staircase. At a large A they do not,
    /// and each step between nodes is split into this many. By Poisson's formula, Betas that are d standard deviations
    /// apart leave ripples of about e^(-2 pi^2 / d^2) times their weight.
    [[nodiscard]] int splits_needed(const prior_row& row, std::span<const double> log_weights) const {
        constexpr double most_splits = 16; // the steps that this leaves are too low to matter
        const double log_allowed_ripple = log(1e-4 * tail_);
        double splits = 1;
        for (std::size_t j = 0; j + 1 < row.size(); ++j) {
            const double excess = larger(smaller(log_weights[j], log_weights[j + 1]) - log_allowed_ripple, 0.0);
            const rate_prior& prior = row[j].population.ordinary;
            const rate_prior belief = prior.updated(group_);
            const double step = row[j + 1].logit_mean - row[j].logit_mean;
            const double d = step * prior.alpha() * prior.mean.y / sqrt(belief.alpha() * belief.mean.y);
            splits = larger(splits, d * sqrt(excess / 2) / std::numbers::pi);
        }
        return static_cast<int>(smaller(std::ceil(splits), most_splits));
    }

    /// Adds the group's ordinary Beta at each node of a row, and at interpolated nodes between them if need be.
    void add_row(prior_row& row, double row_weight) {
        const auto log_weights = tabulate<double>(
            row.size(), [&](std::size_t j) { return log(row[j].weight / (1 + row[j].population.apart_odds(group_))); });
        const int splits = splits_needed(row, log_weights);
        const double log_least = log(negligible_share * tail_);
        const std::size_t first = betas_.size();
        double total = 0;
        for (std::size_t j = 0; j + 1 < row.size(); ++j) {
            const double log_heavier = larger(log_weights[j], log_weights[j + 1]);
            for (int split = 0; split < splits && log_heavier > log_least; ++split) {
                const auto between = local_polynomial([](std::size_t k) { return to<double>(k); }, row.size(), j,
                                                      to<double>(j) + to<double>(split) / splits);
                const double logit_mean = between([&](std::size_t k) { return row[k].logit_mean; });
                const double log_weight = between([&](std::size_t k) { return log_weights[k]; });
                const rate_prior belief =
                    rate_prior{from_logit(logit_mean), row[0].population.ordinary.concentration}.updated(group_);
                // Beside a steep fall the polynomial could overshoot.
                betas_.push_back(
                    {exp(std::clamp(log_weight, 2 * log_least, log_heavier + 1)), {belief.alpha(), belief.beta()}});
                total += betas_.back().weight;
            }
        }
        for (std::size_t i = first; i < betas_.size(); ++i) betas_[i].weight *= row_weight / total;
    }

    Rows& rows_;
    trials group_;
    double tail_;
    std::vector<mixture_part> ordinary_; // one for each row
    std::vector<mixture_part> apart_;    // one for each node
    std::vector<weighted_beta> betas_;
};

} // namespace conjugate::detail
