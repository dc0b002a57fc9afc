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
        logs_.resize(distinct_.size());
    }

    /// A count that is close to the one before it needs only the few factors between them.
    void set_shapes(double ordinary, double apart) {
        constexpr std::int64_t most_factors = 6; // so few cannot overflow
        const rising_factorial from_ordinary(ordinary);
        const rising_factorial from_apart(apart);
        std::int64_t reached = 0;
        log_pair logs{0, 0};
        for (std::size_t i = 0; i < distinct_.size(); ++i) {
            if (distinct_[i] - reached <= most_factors) {
                double ordinary_product = 1;
                double apart_product = 1;
                for (; reached < distinct_[i]; ++reached) {
                    ordinary_product *= ordinary + to<double>(reached);
                    apart_product *= apart + to<double>(reached);
                }
                logs = {logs.ordinary + log(ordinary_product), logs.apart + log(apart_product)};
            } else {
                reached = distinct_[i];
                logs = {from_ordinary.log_at(reached), from_apart.log_at(reached)};
            }
            logs_[i] = logs;
        }
    }

    struct log_pair {
        double ordinary;
        double apart;
    };

    [[nodiscard]] const log_pair& operator[](std::size_t group) const { return logs_[places_[group]]; }

private:
    std::vector<std::int64_t> distinct_; // in rising order
    std::vector<std::size_t> places_;    // of each group's count among them
    std::vector<log_pair> logs_;
};

} // namespace conjugate::detail
