// A shape, corrected by the data for not being the truth.
//
// The true numbers of categories are taken to be the shape's times 1 + e(u), where e is a Gaussian process. The f_j and
// all that is predicted are linear in e, so one small solve gives each prediction a mean and a variance.
#pragma once

#include <conjugate/detail/unseen/shapes.hpp>

#include <numbers>
#include <span>
#include <utility>

namespace conjugate::detail {

// The process is a Matern 3/2 in log x, plus a constant. It is wider where categories are too rare to show.
inline constexpr double misfit_length = 1;
inline constexpr double misfit_where_seen = 0.4;
inline constexpr double misfit_where_hidden = 1.25;
inline constexpr double seen_above_height = -1;
inline constexpr double hidden_below_height = -6;
inline constexpr double misfit_of_level = 3;
inline constexpr double misfit_freedom = 12;
inline constexpr double most_inflated_variance = 1;

/// The variance of an f_j. It is Poisson's, at a mean that leans towards what was seen in case the shape is far off.
/// The two small terms keep the solve well conditioned for huge counts and for none.
inline double class_variance(double expected, double seen) {
    constexpr double lean = 0.3;
    constexpr double closest_relative_fit = 1e-3;
    constexpr double least_variance = 0.01;
    return std::lerp(expected, seen, lean) + std::pow(closest_relative_fit * expected, 2) + least_variance;
}

/// The prior covariance of e between the nodes.
class misfit_covariance {
public:
    explicit misfit_covariance(const std::vector<abundance_node>& grid) {
        for (const abundance_node& node : grid) {
            const double hidden = (seen_above_height - node.height) / (seen_above_height - hidden_below_height);
            deviations_.push_back(std::lerp(misfit_where_seen, misfit_where_hidden, std::clamp(hidden, 0.0, 1.0)));
        }
    }

    /// The matrix times a vector. Nodes m apart have the correlation (1 + m d) e^-md, so a pass each way does it.
    [[nodiscard]] std::vector<double> times(std::span<const double> vector) const {
        const double d = std::numbers::sqrt3 * abundance_step / misfit_length;
        const double decay = std::exp(-d);
        const std::size_t size = vector.size();
        const double level = misfit_of_level * misfit_of_level * std::accumulate(vector.begin(), vector.end(), 0.0);
        std::vector<double> product(size);
        std::array<double, 2> plain{};  // for each pass, the sum so far of e^-md times the terms
        std::array<double, 2> ramped{}; // and of m d e^-md times them
        for (std::size_t step = 0; step < size; ++step) {
            for (std::size_t pass = 0; pass < 2; ++pass) {
                const std::size_t i = pass == 0 ? step : size - 1 - step;
                const double term = deviations_[i] * vector[i];
                product[i] += deviations_[i] * (plain[pass] + ramped[pass] + term / 2) + level / 2;
                ramped[pass] = decay * (ramped[pass] + d * (plain[pass] + term));
                plain[pass] = decay * (plain[pass] + term);
            }
        }
        return product;
    }

private:
    std::vector<double> deviations_;
};

/// A positive quantity whose log is uncertain.
struct log_belief {
    double centre;
    double variance;
};

/// log(1 + change). Below a half it goes on as a straight line, since a linear correction can overshoot 0.
inline double log_of_corrected(double change) {
    constexpr double least_change = -0.5;
    if (change >= least_change) return std::log1p(change);
    return std::log1p(least_change) + (change - least_change) / (1 + least_change);
}

class corrected_shape {
public:
    corrected_shape(std::vector<double> categories, const rare_classes& rare, const std::vector<abundance_node>& grid)
        : covariance_(grid), categories_(std::move(categories)), shares_(grid.size()) {
        per_class expected{};
        for (std::size_t i = 0; i < grid.size(); ++i) {
            shares_[i] = class_chances(rare, grid[i]);
            for (std::size_t j = 0; j < rare_class_count; ++j) {
                shares_[i][j] *= categories_[i];
                expected[j] += shares_[i][j];
            }
        }
        per_class residuals{};
        per_class noise{};
        for (std::size_t j = 0; j < rare_class_count; ++j) {
            residuals[j] = rare.seen[j] - expected[j];
            noise[j] = class_variance(expected[j], rare.seen[j]);
        }
        factorise(noise);
        surprises_ = whitened(residuals);
        // Data that fit worse than even e allows for scale every variance up, as in a Student process.
        inflation_ = larger((misfit_freedom + dot(surprises_, surprises_)) / (misfit_freedom + rare_class_count), 1);
    }

    /// The sum of a positive `worth` over all categories, given its value at each node.
    [[nodiscard]] log_belief sum_of(std::span<const double> worth) const {
        std::vector<double> parts(worth.size());
        double sum = negligible_sum;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            parts[i] = categories_[i] * worth[i];
            sum += parts[i];
        }
        const double inverse = 1 / sum;
        for (double& part : parts) part = part > negligible_sum * sum ? part * inverse : 0;
        const std::vector<double> spread = covariance_.times(parts);
        const per_class links = whitened(by_class(spread));
        const double variance = larger(dot(parts, spread) - dot(links, links), 0);
        return {std::log(sum) + log_of_corrected(dot(links, surprises_)),
                std::clamp(inflation_ * variance, variance, larger(variance, most_inflated_variance))};
    }

    /// The variance of such a sum over its squared mean, when the number of categories at each node is Poisson.
    [[nodiscard]] double relative_luck(std::span<const double> worth, std::span<const double> worth_squared) const {
        const double mean = dot(categories_, worth) + negligible_sum;
        return dot(categories_, worth_squared) / (mean * mean);
    }

private:
    static constexpr double negligible_sum = 1e-100;

    static double dot(std::span<const double> a, std::span<const double> b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    }

    /// What a change of e at each node does to the expected f_j.
    [[nodiscard]] per_class by_class(std::span<const double> change) const {
        per_class sums{};
        for (std::size_t i = 0; i < change.size(); ++i)
            for (std::size_t j = 0; j < rare_class_count; ++j) sums[j] += shares_[i][j] * change[i];
        return sums;
    }

    /// Cholesky's factor of the covariance of the f_j, a row at a time.
    void factorise(const per_class& noise) {
        std::vector<double> column(shares_.size());
        for (std::size_t j = 0; j < rare_class_count; ++j) {
            for (std::size_t i = 0; i < column.size(); ++i) column[i] = shares_[i][j];
            const per_class covariances = by_class(covariance_.times(column));
            factor_[j] = whitened(covariances, j);
            factor_[j][j] = std::sqrt(noise[j] + larger(covariances[j] - dot(factor_[j], factor_[j]), 0.0));
        }
    }

    /// Solves factor x = vector, for the first `size` elements. The others are 0.
    [[nodiscard]] per_class whitened(const per_class& vector, std::size_t size = rare_class_count) const {
        per_class solution{};
        for (std::size_t j = 0; j < size; ++j) {
            double remainder = vector[j];
            for (std::size_t l = 0; l < j; ++l) remainder -= factor_[j][l] * solution[l];
            solution[j] = remainder / factor_[j][j];
        }
        return solution;
    }

    misfit_covariance covariance_;
    std::vector<double> categories_; ///< at each node
    std::vector<per_class> shares_;  ///< what each node adds to the expected f_j
    std::array<per_class, rare_class_count> factor_{};
    per_class surprises_{}; ///< the whitened f_j less their expectations
    double inflation_ = 1;
};

} // namespace conjugate::detail
