// The intervals past the sample: every answer that some population could have given, along with the counts seen.
//
// The m units that will have been taken form a table, of which the sample's T are a random part. That is so for
// independent draws, for rows of a real table and for plots. If F_c categories are each in c of the m, then
//     E f_j = sum F_c Hypergeometric(j | c, T, m),
// and those yet to be found are f_0. Take f_0 to f_10 as Poisson counts. The interval is every f_0 for which some
// F >= 0 has a deviance within z^2 of the best: a profile likelihood over all populations. Any other sum over the
// categories can take the place of f_0.
#pragma once

#include <conjugate/detail/arithmetic/tails.hpp>
#include <conjugate/detail/solvers/bracket.hpp>
#include <conjugate/detail/solvers/mixture_fit.hpp>
#include <conjugate/detail/solvers/newton.hpp>
#include <conjugate/detail/unseen/survey.hpp>

namespace conjugate::detail {

/// A category that is expected this often in the sample is hardly ever in the fitted classes.
inline constexpr double commonest_fitted = 30;

/// The values of c to fit with: the first whole numbers, and then a grid that is fixed in the expected count x, so that
/// answers vary smoothly with m. An even population between two nodes, a step h apart in log x, is fitted with a
/// relative error of h^2 / 4. So h is small enough to make that half the noise of the repeats, 1 / sqrt(repeats),
/// down to well below the x of a typical singleton, 2 f2 / f1. The grid ends where no repeat would be expected.
CONJUGATE_ON_DEMAND inline std::vector<double> fitted_sizes(const survey& data, double table_units) {
    constexpr int whole_sizes = 16;
    constexpr double widest_step = 0.25;
    constexpr double negligible_repeats = 0.01;
    const double repeats = std::accumulate(data.rarest.begin() + 2, data.rarest.end(), 1.0);
    constexpr double most_repeats = 10 * most_trusted_count; // ten classes can each be that closely known
    const double fine_step = smaller(widest_step, std::sqrt(2 / std::sqrt(smaller(repeats, most_repeats))));
    std::vector<double> sizes;
    for (int c = 1; c <= whole_sizes && c <= table_units; ++c) sizes.push_back(c);
    for (double x = smaller(commonest_fitted, data.units); (data.singletons + repeats) * x > negligible_repeats;) {
        const double c = x / data.units * table_units;
        if (c <= whole_sizes) break;
        sizes.push_back(c);
        x *= std::exp(x * (data.singletons + 1) > data.doubletons ? -fine_step : -widest_step);
    }
    return sizes;
}

/// The profile likelihood of a Poisson count to which a category in c units adds `worth(c, sightings)` on average.
class count_profile {
public:
    /// The table has `more` >= 1 units beyond the sample.
    template <class Worth> count_profile(const survey& data, double more, Worth worth) : counts_(data.rarest) {
        for (const double c : fitted_sizes(data, data.units + more)) {
            const sightings kind(c, data.units, more);
            columns_.push_back(kind.chances);
            columns_.back()[0] = worth(c, kind);
        }
    }

    /// One end of the interval at a normal score. The deviance is too bold about small counts: after no singletons it
    /// would allow a mean of 1.9, which gives none 15% of the time. So there is the usual correction for continuity,
    /// of half a singleton at the upper end, and half a category at the lower.
    CONJUGATE_ON_DEMAND [[nodiscard]] double limit(side end, double score) const {
        constexpr double half = 0.5;
        if (score >= score_of_certainty) return end == side::lower ? 0 : infinity<double>();
        per_times counts = counts_;
        if (end == side::upper) counts[1] += half;
        mixture_fit fit(columns_);
        const per_times rough = rough_means(counts);
        per_times means = rough;
        const double least = fit.least_deviance(counts, 1, means);
        if (end == side::lower && means[0] <= half) return 0;
        // Where no population fits, the counts vary more than Poisson's do, and by about this factor (Wedderburn 1974).
        const double dispersion = larger(least / to<double>(counts.size() - 1), 1.0);
        const double centre = larger(means[0], half);

        // Far out, the best fits span many powers of ten. So each search starts near its own end: the lower with no
        // very rare category, and the upper with at least one.
        const per_times& rarest = columns_[0];
        if (end == side::lower && rough[0] < centre) means = rough;
        const double start = end == side::lower ? larger(means[0], half) : larger(centre, rarest[0] / rarest[1]);
        const double added = smaller(start / rarest[0], 1 / rarest[1]);
        for (std::size_t j = 0; j < means.size(); ++j) means[j] += added * rarest[j];

        // The root of the deviance is nearly straight in the distance from the centre, which is taken in logs.
        constexpr double least_z = 0.01; // below it, the edge of the best fits would be lost in rounding
        const double sign = end == side::lower ? -1 : 1;
        const auto room_at = [&](double distance) {
            counts[0] = centre * std::exp(sign * distance);
            const double root = std::sqrt(larger(fit.least_deviance(counts, 0, means) - least, 0.0) / dispersion);
            const double slope = sign * trust_in(counts[0]) * counts[0] * std::log(counts[0] / means[0]) / dispersion;
            return tangent{larger(score, least_z) - root, -slope / larger(root, least_z / 2)};
        };
        const auto distance_of = [&](double count) { return sign * std::log(count / centre); };
        const double farthest = distance_of(end == side::lower ? half : surely_above(score * score * dispersion));
        const double stride = smaller(8 / std::sqrt(1 + smaller(counts[1], most_trusted_count)), 1.0); // a few errors
        const auto [inside, outside] = bracket_from([&](double distance) { return room_at(distance).value; },
                                                    distance_of(start), stride, {0, larger(farthest, 0.0)});
        constexpr double tolerance = 1e-4; // of the score; a last step squares it
        const double count = centre * std::exp(sign * newton_root(room_at, outside, inside, outside, tolerance));
        return end == side::lower ? larger(count - half, 0.0) : count;
    }

private:
    /// A start for the fit: each class's categories are of the kind that is likeliest to be in it.
    [[nodiscard]] per_times rough_means(const per_times& counts) const {
        per_times means{};
        for (std::size_t j = 1; j < counts.size(); ++j) {
            const per_times& likeliest = *std::ranges::max_element(columns_, {}, [j](auto& each) { return each[j]; });
            for (std::size_t i = 0; i < means.size(); ++i) means[i] += counts[j] * likeliest[i];
        }
        return means;
    }

    /// Far more than the count would be if every category were of the rarest kind, which adds most for each one seen.
    [[nodiscard]] double surely_above(double deviance) const {
        constexpr double margin = 16;
        const double categories = std::accumulate(counts_.begin(), counts_.end(), 1 + deviance);
        return margin * categories * (1 + columns_[0][0] / columns_[0][1]);
    }

    per_times counts_;               ///< the f_j; that of j = 0 is set to each value that is tried
    std::vector<per_times> columns_; ///< for each kind, from c = 1: its worth, and its chances of j = 1, 2, ...
};

/// An end for the expectation of a sum over the categories, whose `worth` is about 1 for each singleton. The count is
/// taken over so many repeats of the future that its own luck is negligible.
template <class Worth> double limit_of_mean(const survey& data, double more, Worth worth, side end, double score) {
    constexpr double repeats = 1e4;
    return count_profile(data, more, [&](double c, const sightings& kind) { return repeats * worth(c, kind); })
               .limit(end, score) /
           repeats;
}

} // namespace conjugate::detail
