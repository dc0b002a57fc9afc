// Corrects the model's population for not being the truth, so that a large census decides what it can.
//
// The true numbers of categories are taken to be the model's times 1 + e(u), where e is a Gaussian process. The f_j are
// linear in e, so one small solve gives its posterior mean.
#pragma once

#include <conjugate/detail/unseen/abundance_grid.hpp>

namespace conjugate::detail {

/// The prior covariance of e: a Matern 3/2 in log x. Its standard deviation rises along a straight line,
/// from where categories show in a sample to where they are too rare to. The constants are tuned.
inline double misfit_covariance(const abundance_node& a, const abundance_node& b) {
    const auto deviation = [](const abundance_node& node) {
        constexpr double where_seen = 0.5;
        constexpr double where_hidden = 1.25;
        constexpr double seen_above = -1;   // about a third of a sighting is expected
        constexpr double hidden_below = -6; // about 1 / 400 of one
        const double hidden = (seen_above - node.height) / (seen_above - hidden_below);
        return std::lerp(where_seen, where_hidden, std::clamp(hidden, 0.0, 1.0));
    };
    constexpr double length = 0.6;
    const double distance = std::numbers::sqrt3 * std::abs(a.height - b.height) / length;
    return deviation(a) * deviation(b) * (1 + distance) * std::exp(-distance);
}

/// The variance of an f_j is its mean. The two small terms keep the solve well conditioned, for huge counts and for
/// empty classes.
inline double class_variance(double expected) {
    constexpr double closest_relative_fit = 1e-4;
    constexpr double least_variance = 0.01;
    return expected + std::pow(closest_relative_fit * expected, 2) + least_variance;
}

/// Solves matrix x = vector from element 1 on, by Gauss-Jordan elimination. A positive definite matrix needs no
/// pivoting.
inline per_times solved(std::array<per_times, most_fitted_times + 1> matrix, per_times vector) {
    for (std::size_t pivot = 1; pivot < vector.size(); ++pivot) {
        for (std::size_t row = 1; row < vector.size(); ++row) {
            if (row == pivot) continue;
            const double factor = matrix[row][pivot] / matrix[pivot][pivot];
            for (std::size_t j = pivot; j < vector.size(); ++j) matrix[row][j] -= factor * matrix[pivot][j];
            vector[row] -= factor * vector[pivot];
        }
    }
    for (std::size_t j = 1; j < vector.size(); ++j) vector[j] /= matrix[j][j];
    return vector;
}

struct misfit {
    std::vector<double> at_nodes; ///< the posterior mean of e, which can be below -1
    per_times residuals{};        ///< the f_j less their corrected expectations

    CONJUGATE_ON_DEMAND misfit(const std::vector<double>& categories, const abundance_grid& grid) {
        const std::vector<abundance_node>& nodes = grid.nodes;
        std::vector<per_times> links(nodes.size());                 // the covariance of e at each node with the f_j
        std::array<per_times, most_fitted_times + 1> covariances{}; // of the f_j
        per_times expected{};
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            for (std::size_t other = 0; other < nodes.size(); ++other) {
                const double weight = categories[other] * misfit_covariance(nodes[i], nodes[other]);
                for (std::size_t j = 1; j < expected.size(); ++j) links[i][j] += weight * nodes[other].chances[j];
            }
            for (std::size_t j = 1; j < expected.size(); ++j) {
                const double part = categories[i] * nodes[i].chances[j];
                expected[j] += part;
                for (std::size_t k = 1; k < expected.size(); ++k) covariances[j][k] += part * links[i][k];
            }
        }
        for (std::size_t j = 1; j < expected.size(); ++j) {
            covariances[j][j] += class_variance(expected[j]);
            residuals[j] = grid.seen[j] - expected[j];
        }
        const per_times weights = solved(covariances, residuals);
        for (const per_times& link : links)
            at_nodes.push_back(std::inner_product(link.begin(), link.end(), weights.begin(), 0.0));
        for (std::size_t j = 1; j < expected.size(); ++j) residuals[j] = class_variance(expected[j]) * weights[j];
    }
};

} // namespace conjugate::detail
