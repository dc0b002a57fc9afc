// A group's rate, with the population integrated out. Each node of the grid gives the group two Betas, one if it is
// ordinary and one if it stands apart, and its posterior is the mixture of them all.
//
// That is too many Betas to find a quantile of. So neighbouring ones are gathered into bundles, and any run of bundles
// whose mixture is as good as a single Beta is replaced by that Beta. With many groups, two stand for the whole grid.
#pragma once

#include <conjugate/detail/shrink/apart_odds.hpp>
#include <conjugate/detail/shrink/beta_mixture.hpp>
#include <conjugate/detail/solvers/local_polynomial.hpp>
#include <conjugate/detail/support/lists.hpp>

#include <optional>

namespace conjugate::detail {

/// A posterior mean and the ends of an interval, as logits.
struct logit_estimate {
    double mean;
    mixture_end lower;
    mixture_end upper;
};

/// Works out one group after another, and reuses its memory. `Rows` is a vector of prior_row.
template <class Rows> class rate_estimator {
public:
    /// `tail` is the chance on each side of an interval.
    rate_estimator(Rows rows, double tail) : rows_(std::move(rows)), tail_(tail) {
        for (const prior_row& row : rows_) {
            least_logit_ = smaller(least_logit_, row.nodes.front().logit_mean);
            weights_.emplace_back(row.nodes.size());
            for (const prior_node& node : row.nodes) odds_.emplace_back(rate_prior{node.mean, row.concentration});
        }
    }

    /// A guess only saves time.
    [[nodiscard]] logit_estimate rate_of(const trials& group, const std::optional<logit_estimate>& guess = {}) {
        group_ = group;
        const unit_point<double> mean = weigh_nodes();
        if (tail_ == 0) return {logit_of(mean), {-farthest_logit, 0}, {farthest_logit, 0}};

        betas_.clear();
        add_betas(ordinary_, 0, ordinary_.size(), true);
        add_betas(apart_, 0, apart_.size(), false);
        const auto end_on = [&](side s) {
            const double start = !guess ? rough_end(s) : (s == side::lower ? guess->lower : guess->upper).logit;
            return mixture_quantile(betas_, s, tail_, start);
        };
        return {logit_of(mean), end_on(side::lower), end_on(side::upper)};
    }

private:
    /// The wide Beta depends on mu alone, and slowly. So the nodes of all the rows are pooled in bins of logit mu.
    struct bin {
        double weight = 0;
        double weighted_logit = 0;
    };
    static constexpr double bins_per_logit = 16;

    /// A Beta with less than this share of a tail for its weight is left out.
    static constexpr double negligible_share = 1e-6;

    /// Splits each node's weight by the odds that the group stands apart there, and fills the bundles: one for each row
    /// in `ordinary_`, and one for each bin in `apart_`. Returns the group's posterior mean.
    unit_point<double> weigh_nodes() {
        unit_point<double> sum{0, 0};
        const auto add_to_mean = [&](double weight, const unit_point<double>& mean) {
            sum = {sum.x + weight * mean.x, sum.y + weight * mean.y};
        };
        ordinary_.clear();
        bins_.clear();
        auto odds_at = odds_.begin();
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const prior_row& row = rows_[i];
            const double log_total = rising_factorial(row.concentration).log_at(group_.total());
            means_.clear();
            for (std::size_t j = 0; j < row.nodes.size(); ++j, ++odds_at) {
                const prior_node& node = row.nodes[j];
                const double odds = odds_at->of(group_, log_total);
                weights_[i][j] = node.weight / (1 + odds);
                means_.push_back({weights_[i][j], odds_at->ordinary().updated(group_).mean});
                add_to_mean(weights_[i][j], means_.back().mean);

                const double apart_weight = weights_[i][j] * odds;
                add_to_mean(apart_weight, odds_at->apart().updated(group_).mean);
                const auto slot = static_cast<std::size_t>((node.logit_mean - least_logit_) * bins_per_logit);
                if (slot >= bins_.size()) bins_.resize(slot + 1);
                bins_[slot].weight += apart_weight;
                bins_[slot].weighted_logit += apart_weight * node.logit_mean;
            }
            ordinary_.push_back(betas_around(combined(means_), row.concentration + to<double>(group_.total())));
        }
        apart_.clear();
        for (const auto& [weight, weighted_logit] : bins_) {
            if (weight <= negligible_share * tail_) continue;
            const rate_prior belief = apart_prior(from_logit(weighted_logit / weight)).updated(group_);
            apart_.push_back(betas_around({weight, belief.mean}, belief.concentration));
        }
        return from_odds(sum.x, sum.y);
    }

    /// Adds Betas that stand for the bundles from `begin` to `end`: one if that will do, or else those of each half.
    void add_betas(std::span<const mixture_part> bundles, std::size_t begin, std::size_t end, bool are_rows) {
        // A run adds its weight times its error to the tail. Allowing an error in proportion to 1 / sqrt(weight) lets
        // light runs be rough, while the sum over many runs stays small.
        constexpr double allowed_share_of_tail = 2e-4;
        if (begin == end) return;
        const mixture_part run = combined(bundles.subspan(begin, end - begin));
        if (run.weight <= negligible_share * tail_) return;
        const double allowed_error = allowed_share_of_tail * tail_ / sqrt(run.weight);
        const auto [beta, error] = stand_in_for(run, allowed_error);
        if (error <= allowed_error || (end - begin == 1 && !are_rows)) {
            betas_.push_back(beta);
        } else if (end - begin == 1) {
            add_row(rows_[begin], weights_[begin], run.weight);
        } else {
            const std::size_t middle = begin + (end - begin) / 2;
            add_betas(bundles, begin, middle, are_rows);
            add_betas(bundles, middle, end, are_rows);
        }
    }

    /// How many of its own standard deviations the group's Beta moves, for each unit of logit mu.
    [[nodiscard]] double sensitivity(const rate_prior& prior) const {
        const rate_prior belief = prior.updated(group_);
        return prior.alpha() * prior.mean.y / sqrt(belief.alpha() * belief.mean.y);
    }

    /// The Betas of neighbouring nodes must overlap, or their mixture's cdf is a staircase. At a large A they do not,
    /// and each step between nodes is split into this many. By Poisson's formula, Betas that are d standard deviations
    /// apart leave ripples of about e^(-2 pi^2 / d^2) times their weight.
    [[nodiscard]] double splits_needed(const prior_row& row, std::span<const double> log_weights) const {
        const double log_allowed_ripple = log(1e-4 * tail_);
        double splits = 1;
        for (std::size_t j = 0; j + 1 < row.nodes.size(); ++j) {
            const double excess = smaller(log_weights[j], log_weights[j + 1]) - log_allowed_ripple;
            if (excess <= 0) continue;
            const double step = row.nodes[j + 1].logit_mean - row.nodes[j].logit_mean;
            const double apart = step * sensitivity({row.nodes[j].mean, row.concentration});
            splits = larger(splits, apart * sqrt(excess / 2) / std::numbers::pi);
        }
        return std::ceil(splits);
    }

    /// Adds the group's Beta at each node of a row, and at interpolated nodes between them if need be.
    void add_row(const prior_row& row, std::span<const double> weights, double row_weight) {
        constexpr double most_splits = 16; // the steps that this leaves are too low to matter
        const auto log_weights = tabulate<double>(weights.size(), [&](std::size_t j) { return log(weights[j]); });
        const auto splits = static_cast<int>(smaller(splits_needed(row, log_weights), most_splits));
        const double log_least = log(negligible_share * tail_);
        const std::size_t first = betas_.size();
        double total = 0;
        for (std::size_t j = 0; j < row.nodes.size(); ++j) {
            const std::size_t next = smaller(j + 1, row.nodes.size() - 1);
            const double log_heavier = larger(log_weights[j], log_weights[next]);
            for (int split = 0; split < (next > j ? splits : 1) && log_heavier > log_least; ++split) {
                rate_prior prior{row.nodes[j].mean, row.concentration};
                double log_weight = log_weights[j];
                if (split > 0) {
                    const local_polynomial between([](std::size_t k) { return to<double>(k); }, row.nodes.size(), j,
                                                   to<double>(j) + to<double>(split) / splits);
                    prior.mean = from_logit(between.of([&](std::size_t k) { return row.nodes[k].logit_mean; }));
                    // Beside a steep fall the polynomial could overshoot.
                    log_weight = smaller(between.of([&](std::size_t k) { return log_weights[k]; }), log_heavier + 1);
                }
                const rate_prior belief = prior.updated(group_);
                betas_.push_back({exp(larger(log_weight, 2 * log_least)), {belief.alpha(), belief.beta()}});
                total += betas_.back().weight;
            }
        }
        for (std::size_t i = first; i < betas_.size(); ++i) betas_[i].weight *= row_weight / total;
    }

    /// The end for one Beta with the mean and variance of the heavier kind of bundles.
    [[nodiscard]] double rough_end(side s) const {
        mixture_part heavier = combined(ordinary_);
        if (2 * heavier.weight < 1) heavier = combined(apart_);
        return logit_of(beta_quantile(matched_beta(heavier), s, tail_));
    }

    Rows rows_;
    std::vector<apart_odds> odds_; // for each node, row by row
    double tail_;
    double least_logit_ = infinity<double>();

    trials group_;
    std::vector<std::vector<double>> weights_; // of each node, with the group ordinary
    std::vector<mixture_part> means_;          // of the group's Betas along one row
    std::vector<bin> bins_;
    std::vector<mixture_part> ordinary_;
    std::vector<mixture_part> apart_;
    std::vector<weighted_beta> betas_;
};

} // namespace conjugate::detail
