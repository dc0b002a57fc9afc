// Least squares with weights that may not be negative, by Lawson and Hanson's (1974) active set, for few rows and many
// columns. Each solve starts from the last one's columns, so a problem that changes a little is solved quickly.
#pragma once

#include <conjugate/detail/support/error.hpp>

#include <utility>
#include <vector>

namespace conjugate::detail {

template <std::size_t Rows> class nonnegative_least_squares {
public:
    using column = std::array<double, Rows>;

    /// No element of a column may be negative.
    explicit nonnegative_least_squares(std::vector<column> columns)
        : columns_(std::move(columns)), inverse_sizes_(columns_.size()) {}

    /// The sum of columns, with weights >= 0, for which the length of scales * (target - sum) is least.
    column nearest(const column& target, const column& scales) {
        constexpr int most_exchanges = 1000;
        scales_ = scales;
        target_ = scaled(target);
        for (std::size_t i = 0; i < columns_.size(); ++i)
            inverse_sizes_[i] = 1 / larger(dot(columns_[i], scales), least_normal<double>());
        double last_distance = infinity<double>();
        for (int exchange = 0; exchange < most_exchanges; ++exchange) {
            const column residual = settle();
            const double distance = dot(residual, residual);
            // Each new column shortens the distance, until rounding is all that is left.
            if (distance >= last_distance || !add_best_column(residual)) return weighted_sum();
            last_distance = distance;
        }
        fail_to_converge("nonnegative_least_squares");
    }

private:
    struct term {
        std::size_t index;
        double weight;
    };

    /// Most of the time goes here, and at -O2 a loop would not be unrolled.
    static double dot(const column& a, const column& b) {
        return [&]<std::size_t... Row>(std::index_sequence<Row...>) { return ((a[Row] * b[Row]) + ...); }
        (std::make_index_sequence<Rows>());
    }

    [[nodiscard]] column scaled(column each) const {
        for (std::size_t row = 0; row < Rows; ++row) each[row] *= scales_[row];
        return each;
    }

    [[nodiscard]] column weighted_sum() const {
        column sum{};
        for (const auto [index, weight] : terms_)
            for (std::size_t row = 0; row < Rows; ++row) sum[row] += weight * columns_[index][row];
        return sum;
    }

    /// Adds the column that points most nearly along the residual, if any points that way by more than rounding.
    bool add_best_column(const column& residual) {
        constexpr double rounding = 1e-14;
        if (terms_.size() == Rows) return false;
        const column direction = scaled(residual);
        double steepest = rounding * std::sqrt(dot(target_, target_));
        std::size_t best = columns_.size();
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            const double slope = dot(columns_[i], direction) * inverse_sizes_[i];
            if (slope <= steepest) continue;
            steepest = slope;
            best = i;
        }
        if (best < columns_.size()) terms_.push_back({best, 0});
        return best < columns_.size();
    }

    /// Moves the weights to the best for their columns, dropping each column whose weight reaches 0 on the way.
    /// Returns the scaled residual.
    column settle() {
        for (;;) { // each round but the last drops a column
            const auto [best, residual] = unconstrained();
            double step = 1;
            std::size_t blocking = terms_.size();
            for (std::size_t i = 0; i < terms_.size(); ++i) {
                if (best[i] > 0) continue;
                const double room = terms_[i].weight / larger(terms_[i].weight - best[i], least_normal<double>());
                if (room > step) continue;
                step = room;
                blocking = i;
            }
            for (std::size_t i = 0; i < terms_.size(); ++i)
                terms_[i].weight = larger(std::lerp(terms_[i].weight, best[i], step), 0.0);
            if (blocking == terms_.size()) return residual;
            terms_.erase(terms_.begin() + static_cast<std::ptrdiff_t>(blocking));
        }
    }

    /// The best weights of any sign for the present columns, and their residual, by modified Gram-Schmidt. A column
    /// that the earlier ones span gets a weight of 0.
    [[nodiscard]] std::pair<column, column> unconstrained() const {
        constexpr double least_sine = 1e-12;
        std::array<column, Rows> basis{};
        std::array<column, Rows> triangle{}; // triangle[i][j] is the part of column i along basis[j]
        column weights{};
        column residual = target_;
        const auto remove_part = [](column& from, const column& unit) {
            const double part = dot(from, unit);
            for (std::size_t row = 0; row < Rows; ++row) from[row] -= part * unit[row];
            return part;
        };
        for (std::size_t i = 0; i < terms_.size(); ++i) {
            column rest = scaled(columns_[terms_[i].index]);
            for (std::size_t j = 0; j < i; ++j) triangle[i][j] = remove_part(rest, basis[j]);
            const double length = std::sqrt(dot(rest, rest));
            const bool is_independent = length * inverse_sizes_[terms_[i].index] > least_sine;
            triangle[i][i] = is_independent ? length : infinity<double>();
            for (std::size_t row = 0; row < Rows; ++row) basis[i][row] = rest[row] / triangle[i][i];
            weights[i] = remove_part(residual, basis[i]);
        }
        for (std::size_t i = terms_.size(); i-- > 0;) {
            weights[i] /= triangle[i][i];
            for (std::size_t j = 0; j < i; ++j) weights[j] -= weights[i] * triangle[i][j];
        }
        return {weights, residual};
    }

    std::vector<column> columns_;
    std::vector<double> inverse_sizes_; ///< 1 / the sum of each scaled column
    std::vector<term> terms_;           ///< the columns in use
    column scales_{};
    column target_{}; ///< scaled
};

} // namespace conjugate::detail
