// Rising factorials, shape (shape + 1) ... (shape + c - 1), for many counts c under one shape.
#pragma once

#include <conjugate/detail/arithmetic/scaled_product.hpp>
#include <conjugate/detail/gamma/factorials.hpp>
#include <conjugate/detail/rows/count_grouper.hpp>
#include <conjugate/detail/solvers/condensed_counts.hpp>

namespace conjugate::detail {

/// For one count of each group, such as its successes. Far fewer counts are distinct than pairs of them, so each is
/// worked out once.
template <class Counts> class rising_column {
public:
    explicit rising_column(Counts counts)
        : counts_(std::move(counts)), condensed_(condensed<double>(counts_)), ratios_(counts_.size() + 1) {}

    /// The sum over all the groups of the logs of their rising factorials.
    [[nodiscard]] double sum_of_logs(double shape) const {
        compensated<double> sum;
        for (const auto& [times, groups] : condensed_) sum += groups * tracked_log_rising(shape, times).value;
        return sum.value();
    }

    /// Where set_ratios puts the ratio for that count, which is 0 or one of the column's.
    [[nodiscard]] const scaled_product& ratio(std::int64_t count) const {
        const auto past = std::ranges::upper_bound(counts_, count, {}, &frequency_class::times);
        return ratios_[static_cast<std::size_t>(past - counts_.begin())];
    }

    /// Finds each count's rising factorial under the shape `above`, over that under `below`.
    /// A count that is close to the one before it needs only the few factors between them.
    void set_ratios(double above, double below) {
        constexpr std::int64_t most_factors = 16;
        std::int64_t reached = 0;
        scaled_product product;
        for (std::size_t i = 0; i < counts_.size(); ++i) {
            const std::int64_t count = counts_[i].times;
            if (count - reached > most_factors) {
                product = scaled_product::from_log(
                    (tracked_log_rising(above, to<double>(count)) - tracked_log_rising(below, to<double>(count)))
                        .value);
                reached = count;
            }
            for (; reached < count; ++reached)
                product.multiply((above + to<double>(reached)) / (below + to<double>(reached)));
            ratios_[i + 1] = product;
        }
    }

private:
    Counts counts_; // a grouped_counts
    std::vector<weighted_class<double>> condensed_;
    std::vector<scaled_product> ratios_; // for a count of 0, and then for each of counts_
};

} // namespace conjugate::detail
