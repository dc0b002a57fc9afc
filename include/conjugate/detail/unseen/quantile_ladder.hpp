// A belief about a positive quantity, kept as a few quantiles.
#pragma once

#include <conjugate/detail/solvers/root.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <vector>

namespace conjugate::detail {

/// The normal scores of the quantiles: the ends of the usual intervals, and one far out.
inline constexpr std::array<double, 11> rung_scores{-4, -2.576, -1.96, -1.645, -1, 0, 1, 1.645, 1.96, 2.576, 4};
inline constexpr std::size_t rung_count = rung_scores.size();
inline constexpr std::size_t median_rung = rung_count / 2;

/// The logs of the quantiles at `rung_scores`.
using quantile_ladder = std::array<double, rung_count>;

inline double normal_cdf(double score) { return std::erfc(-score / std::numbers::sqrt2) / 2; }

/// The z for which [-z, z] holds that mass of a standard normal; 9 if it is all of it. Boost's erf_inv is slow to
/// compile.
CONJUGATE_ON_DEMAND inline double score_of_mass(double mass) {
    constexpr double widest_score = 9;
    const auto excess = [&](double score) { return 2 * normal_cdf(-score) - (1 - mass); };
    return falling_root<double>(excess, 0, widest_score, 1e-13, 100).root;
}

/// The quantile at any score. Past the last rungs nothing is claimed, so it is 0 or +inf.
inline double quantile_at(const quantile_ladder& ladder, double score) {
    if (score < rung_scores.front()) return 0;
    if (score > rung_scores.back()) return infinity<double>();
    std::size_t above = 1;
    while (rung_scores[above] < score) ++above;
    const double share = (score - rung_scores[above - 1]) / (rung_scores[above] - rung_scores[above - 1]);
    return std::exp(std::lerp(ladder[above - 1], ladder[above], share));
}

/// One part of a mixture: the log of the quantity is centre + scale times a Student t of 4 degrees of freedom.
struct student_part {
    double weight;
    double centre;
    double scale;

    [[nodiscard]] double cdf(double x) const {
        const double distance = x - centre;
        const double sine = distance / std::sqrt(4 * scale * scale + distance * distance);
        return 0.5 + sine * (3 - sine * sine) / 4;
    }
};

/// The scale at which that Student t has the 95% interval of a standard normal.
inline constexpr double student_scale_per_deviation = 1.96 / 2.776;

/// That Student t's quantile, in closed form (Shaw 2006).
inline double student_quantile(double probability) {
    const double root = 2 * std::sqrt(probability * (1 - probability));
    const double size = 2 * std::sqrt(larger(std::cos(std::acos(smaller(root, 1.0)) / 3) / root - 1, 0.0));
    return probability < 0.5 ? -size : size;
}

/// The ladder of a mixture whose weights sum to 1. Each quantile lies between the least and greatest of its parts'.
CONJUGATE_ON_DEMAND inline quantile_ladder ladder_of(const std::vector<student_part>& parts) {
    constexpr double tolerance = 1e-4;
    quantile_ladder ladder{};
    for (std::size_t rung = 0; rung < rung_count; ++rung) {
        const double probability = normal_cdf(rung_scores[rung]);
        const double scales = student_quantile(probability);
        double least = infinity<double>();
        double most = -infinity<double>();
        for (const student_part& part : parts) {
            least = smaller(least, part.centre + scales * part.scale);
            most = larger(most, part.centre + scales * part.scale);
        }
        if (rung > 0) least = larger(least, ladder[rung - 1]);
        const auto shortfall = [&](double x) {
            double below = 0;
            for (const student_part& part : parts) below += part.weight * part.cdf(x);
            return probability - below;
        };
        ladder[rung] = falling_root<double>(shortfall, least, most, tolerance, 100).root;
    }
    return ladder;
}

} // namespace conjugate::detail
