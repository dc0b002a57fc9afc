// A shape, corrected by the data for not being the truth.
//
// The true numbers of categories are taken to be the shape's times 1 + e(u), where e is a Gaussian process. The f_j and
// all that is predicted are linear in e, so one small solve gives each prediction a mean and a variance.
#pragma once

#include <conjugate/detail/simd/config.hpp>
#include <conjugate/detail/unseen/shapes.hpp>

#include <numbers>
#include <span>
#include <utility>

namespace conjugate::detail {

// The process is a Matern 3/2 in log x, plus a constant. Its standard deviation rises along a straight line from where
// categories show in a sample to where they are too rare to. All are tuned but the last, which is only meant to be
// wide.
inline constexpr double misfit_length = 1;
inline constexpr double misfit_where_seen = 0.4;
inline constexpr double misfit_where_hidden = 1.25;
inline constexpr double seen_above_height = -1;   // about a third of a sighting is expected
inline constexpr double hidden_below_height = -6; // about 1 / 400 of one
inline constexpr double misfit_of_level = 3;      // the constant's, so that the data alone set the overall number

/// The variance of an f_j. A Poisson count's variance is its mean, for which this takes a blend of the shape's
/// expectation and the count itself, in case the shape is far off. The two small terms keep the solve well conditioned,
/// for huge counts and for empty classes.
inline double class_variance(double expected, double seen) {
    constexpr double weight_of_seen = 0.3; // tuned
    constexpr double closest_relative_fit = 1e-3;
    constexpr double least_variance = 0.01;
    return std::lerp(expected, seen, weight_of_seen) + std::pow(closest_relative_fit * expected, 2) + least_variance;
}

/// The prior covariance of e between the nodes.
class misfit_covariance {
public:
    CONJUGATE_ON_DEMAND explicit misfit_covariance(const std::vector<abundance_node>& grid) {
        for (const abundance_node& node : grid) {
            const double hidden = (seen_above_height - node.height) / (seen_above_height - hidden_below_height);
            deviations_.push_back(std::lerp(misfit_where_seen, misfit_where_hidden, std::clamp(hidden, 0.0, 1.0)));
        }
    }

    /// The matrix times a vector. Nodes m apart have the correlation (1 + m d) e^-md. Sums with those weights obey a
    /// recurrence, so one pass up the grid and one down it give the product in linear time.
    CONJUGATE_ON_DEMAND [[nodiscard]] std::vector<double> times(std::span<const double> vector) const {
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
                ramped[pass] = decay_ * (ramped[pass] + d * (plain[pass] + term));
                plain[pass] = decay_ * (plain[pass] + term);
            }
        }
        return product;
    }

    /// vector . times(vector), for which the pass up the grid is enough. The vector may stop short of the grid's end.
    [[nodiscard]] double variance_of(std::span<const double> vector) const {
        double plain = 0;
        double ramped = 0;
        double sum = 0;
        double variance = 0;
        for (std::size_t i = 0; i < vector.size(); ++i) {
            const double term = deviations_[i] * vector[i];
            variance += term * (2 * (plain + ramped) + term);
            ramped = decay_ * (ramped + d * (plain + term));
            plain = decay_ * (plain + term);
            sum += vector[i];
        }
        return variance + std::pow(misfit_of_level * sum, 2);
    }

private:
    static constexpr double d = std::numbers::sqrt3 * abundance_step / misfit_length;
    double decay_ = std::exp(-d);
    std::vector<double> deviations_;
};

/// A positive quantity whose log is uncertain.
struct log_belief {
    double centre;
    double variance;
};

/// log(1 + change). A linear correction can take away more than there is, so for a change below -1 / 2 the log is
/// replaced by its tangent there, which is defined for any change.
inline double log_of_corrected(double change) {
    constexpr double least_change = -0.5;
    if (change >= least_change) return std::log1p(change);
    return std::log1p(least_change) + (change - least_change) / (1 + least_change);
}

class corrected_shape {
public:
    CONJUGATE_ON_DEMAND corrected_shape(std::vector<double> categories, const rare_classes& rare,
                                        const std::vector<abundance_node>& grid)
        : covariance_(grid), categories_(std::move(categories)), links_(grid.size()) {
        std::vector<per_class> shares(grid.size()); // what each node adds to the expected f_j
        per_class expected{};
        for (std::size_t i = 0; i < grid.size(); ++i) {
            shares[i] = class_chances(rare, grid[i]);
            for (std::size_t j = 0; j < rare_class_count; ++j) {
                shares[i][j] *= categories_[i];
                expected[j] += shares[i][j];
            }
        }
        per_class residuals{};
        per_class noise{};
        for (std::size_t j = 0; j < rare_class_count; ++j) {
            residuals[j] = rare.seen[j] - expected[j];
            noise[j] = class_variance(expected[j], rare.seen[j]);
        }
        factorise(shares, noise);
        for (per_class& link : links_) link = whitened(link);
        surprises_ = whitened(residuals);
    }

    /// The posterior for a sum over all categories, in which one at node i counts as worth[i] >= 0. Nodes past
    /// the end of `worth` count as nothing.
    CONJUGATE_ON_DEMAND [[nodiscard]] log_belief sum_of(std::span<const double> worth) const {
        std::vector<double> parts(worth.size());
        double sum = negligible_amount;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            parts[i] = categories_[i] * worth[i];
            sum += parts[i];
        }
        const double inverse = 1 / sum;
        for (double& part : parts) part = part > negligible_amount * sum ? part * inverse : 0;
        const per_class links = weighted_sum(links_, parts);
        const double variance = larger(covariance_.variance_of(parts) - dot(links, links), 0);
        return {std::log(sum) + log_of_corrected(dot(links, surprises_)), variance};
    }

    /// The variance of such a sum over its squared mean, when the number of categories at each node is Poisson.
    [[nodiscard]] double relative_luck(std::span<const double> worth, std::span<const double> worth_squared) const {
        const double mean = dot(worth, categories_) + negligible_amount;
        return dot(worth_squared, categories_) / (mean * mean);
    }

private:
    static double dot(std::span<const double> a, std::span<const double> b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    }

    static per_class weighted_sum(const std::vector<per_class>& rows, std::span<const double> weights) {
        per_class sums{};
        for (std::size_t i = 0; i < weights.size(); ++i) {
            CONJUGATE_UNROLL(12)
            for (std::size_t j = 0; j < rare_class_count; ++j) sums[j] += rows[i][j] * weights[i];
        }
        return sums;
    }

    /// Finds the covariance of e with the f_j, and Cholesky's factor of the covariance of the f_j, a row at a time.
    CONJUGATE_ON_DEMAND void factorise(const std::vector<per_class>& shares, const per_class& noise) {
        std::vector<double> column(shares.size());
        for (std::size_t j = 0; j < rare_class_count; ++j) {
            for (std::size_t i = 0; i < column.size(); ++i) column[i] = shares[i][j];
            column = covariance_.times(column);
            for (std::size_t i = 0; i < column.size(); ++i) links_[i][j] = column[i];
            const per_class covariances = weighted_sum(shares, column);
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
    std::vector<per_class> links_;   ///< the covariance of e at each node with the whitened f_j
    std::array<per_class, rare_class_count> factor_{};
    per_class surprises_{}; ///< the f_j less their expectations, made independent and of variance 1
};

} // namespace conjugate::detail
