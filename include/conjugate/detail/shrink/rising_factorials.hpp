// Logs of rising factorials, shape (shape + 1) ... (shape + c - 1), for many counts c under one shape. Only their
// absolute error matters here, so they can be quicker than log_rising.
#pragma once

#include <conjugate/detail/gamma/factorials.hpp>

#include <algorithm>
#include <vector>

namespace conjugate::detail {

/// For counts in any order.
class rising_factorial {
public:
    explicit rising_factorial(double shape) : shape_(shape), at_shape_(shape < largest_plain ? log_gamma(shape) : 0) {}

    [[nodiscard]] double log_at(std::int64_t count) const {
        if (count == 0) return 0;
        if (shape_ < largest_plain) return log_gamma(shape_ + to<double>(count)) - at_shape_;
        return tracked_log_rising(shape_, to<double>(count)).value;
    }

private:
    /// Below this shape, a difference of log-gammas cancels to within 1e-8.
    static constexpr double largest_plain = 1e6;

    /// Less log(2 pi) / 2. std::lgamma is slower, and writes to a global.
    static double log_gamma(double x) { return (x - 0.5) * log(x) - x + stirling_remainder_of_shape(x); }

    double shape_;
    double at_shape_;
};

/// For one count of each group, such as its successes. Far fewer counts are distinct than pairs of them, so each is
/// worked out once.
class rising_column {
public:
    template <class Counts> explicit rising_column(const Counts& counts) : distinct_(counts.begin(), counts.end()) {
        std::sort(distinct_.begin(), distinct_.end());
        distinct_.erase(std::unique(distinct_.begin(), distinct_.end()), distinct_.end());
        for (const std::int64_t count : counts) {
            const auto found = std::lower_bound(distinct_.begin(), distinct_.end(), count);
            places_.push_back(static_cast<std::size_t>(found - distinct_.begin()));
        }
        ordinary_.logs.resize(distinct_.size());
        apart_.logs.resize(distinct_.size());
    }

    void set_shapes(double ordinary, double apart) {
        fill(ordinary_, ordinary);
        fill(apart_, apart);
    }

    [[nodiscard]] double ordinary(std::size_t group) const { return ordinary_.logs[places_[group]]; }
    [[nodiscard]] double apart(std::size_t group) const { return apart_.logs[places_[group]]; }

private:
    struct table {
        double shape = 0;
        std::vector<double> logs; // for each distinct count
    };

    /// A count that is close to the one before it needs only the few factors between them.
    void fill(table& filled, double shape) const {
        constexpr std::int64_t most_factors = 6; // so few cannot overflow
        if (filled.shape == shape) return;       // as for the totals, all along a row of one concentration
        filled.shape = shape;
        const rising_factorial direct(shape);
        std::int64_t reached = 0;
        double sum = 0;
        for (std::size_t i = 0; i < distinct_.size(); ++i) {
            if (distinct_[i] - reached <= most_factors) {
                double product = 1;
                for (; reached < distinct_[i]; ++reached) product *= shape + to<double>(reached);
                sum += log(product);
            } else {
                reached = distinct_[i];
                sum = direct.log_at(reached);
            }
            filled.logs[i] = sum;
        }
    }

    std::vector<std::int64_t> distinct_; // in rising order
    std::vector<std::size_t> places_;    // of each group's count among them
    table ordinary_;
    table apart_;
};

} // namespace conjugate::detail
