// A group's rate, with the prior integrated out: the mixture of its posteriors under all the priors of the grid.
//
// The grid has hundreds or thousands of priors. Any run of its rows whose mixture is as good as a single Beta is
// replaced by that Beta. With many groups the prior is well known, and one Beta stands for the whole grid.
#pragma once

#include <conjugate/detail/shrink/beta_mixture.hpp>
#include <conjugate/detail/shrink/prior_grid.hpp>
#include <conjugate/inference/estimate.hpp>

namespace conjugate::detail {

/// The moments of a group's rate under one row of priors. Each posterior's mean is (successes + A mu) / (A + trials).
inline mixture_part posterior_under(const prior_row& row, const trials& group) {
    const double total = row.concentration + to<double>(group.total());
    const double share = row.concentration / total;
    const double square = share * share;
    const mixture_part& mu = row.all_means;
    const unit_point<double> mean{to<double>(group.successes()) / total + share * mu.mean.x,
                                  to<double>(group.failures()) / total + share * mu.mean.y};
    return betas_around({mu.weight, mean, square * mu.second, share * square * mu.third, square * square * mu.fourth},
                        total);
}

/// Adds the group's posterior under each prior of the row.
inline void add_posteriors(const prior_row& row, const trials& group, std::vector<weighted_beta>& betas) {
    for (const mixture_part& prior : row.means) {
        const beta_density<double> shapes(to<double>(group.successes()) + row.concentration * prior.mean.x,
                                          to<double>(group.failures()) + row.concentration * prior.mean.y);
        betas.push_back({prior.weight, shapes});
    }
}

/// Works out one group after another, and reuses its memory.
class rate_estimator {
public:
    /// `tail` is the chance on each side of an interval.
    rate_estimator(std::vector<prior_row> rows, double tail) : rows_(std::move(rows)), tail_(tail) {}

    [[nodiscard]] estimate rate_of(const trials& group) {
        row_parts_.clear();
        for (const prior_row& row : rows_) row_parts_.push_back(posterior_under(row, group));
        const mixture_part whole = combined(row_parts_);
        if (tail_ == 0) return {whole.mean.x, 0, 1};

        betas_.clear();
        add_betas(group, 0, rows_.size());
        const bool is_one_beta = betas_.size() == 1 && !betas_[0].is_corrected();
        const beta_density<double> rough = matched_beta(whole);
        const auto end_on = [&](side s) {
            const unit_point<double> guess = beta_quantile(rough, s, tail_);
            return is_one_beta ? guess.x : mixture_quantile(betas_, s, tail_, guess);
        };
        return {whole.mean.x, smaller(end_on(side::lower), whole.mean.x), larger(end_on(side::upper), whole.mean.x)};
    }

private:
    /// Adds Betas that stand for the rows from `begin` to `end`: one if that will do, or else those of each half.
    void add_betas(const trials& group, std::size_t begin, std::size_t end) {
        // A run adds its weight times its error to the tail. Weighing by the root leaves room for many runs.
        constexpr double allowed_share_of_tail = 2e-4;
        const mixture_part run = combined(std::span(row_parts_).subspan(begin, end - begin));
        const bool is_one_row = end - begin == 1;
        const double allowed_error = allowed_share_of_tail * tail_ / sqrt(run.weight);
        const auto [beta, error] = stand_in_for(run, allowed_error);
        if (error <= allowed_error || (is_one_row && !rows_[begin].is_smooth)) {
            betas_.push_back(beta);
        } else if (is_one_row) {
            add_posteriors(rows_[begin], group, betas_);
        } else {
            const std::size_t middle = begin + (end - begin) / 2;
            add_betas(group, begin, middle);
            add_betas(group, middle, end);
        }
    }

    std::vector<prior_row> rows_;
    double tail_;
    std::vector<mixture_part> row_parts_;
    std::vector<weighted_beta> betas_;
};

/// Groups with the same counts are worked out once.
inline std::vector<estimate> shrink(std::span<const trials> groups, double tail) {
    struct placed_group {
        trials counts;
        std::size_t place;
    };
    auto sorted = tabulate<placed_group>(groups.size(), [&](std::size_t i) { return placed_group{groups[i], i}; });
    std::sort(sorted.begin(), sorted.end(), [](const placed_group& p, const placed_group& q) {
        return std::pair(p.counts.successes(), p.counts.failures()) <
               std::pair(q.counts.successes(), q.counts.failures());
    });
    std::vector<repeated_group> distinct;
    for (const placed_group& group : sorted) {
        if (distinct.empty() || distinct.back().counts != group.counts) distinct.push_back({group.counts, 0});
        ++distinct.back().copies;
    }

    rate_estimator estimator(prior_grid(prior_posterior(distinct)), tail);
    std::vector<estimate> rates(groups.size());
    auto next = sorted.begin();
    for (const auto& [counts, copies] : distinct) {
        const estimate rate = estimator.rate_of(counts);
        for (std::int64_t copy = 0; copy < copies; ++copy, ++next) rates[next->place] = rate;
    }
    return rates;
}

} // namespace conjugate::detail
