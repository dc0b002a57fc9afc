// A second family of populations, for a table of known size: laws for the number of rows, c >= 1, that a value has.
//
// A table can be more even than any of the shapes allows, as when each key is there exactly four times. A sample that
// keeps a share q of the rows sees a value j times with chance Binomial(j | c, q), which gives each law a likelihood.
#pragma once

#include <conjugate/detail/unseen/shapes.hpp>

namespace conjugate::detail {

/// Values with more rows than this are seen a Poisson number of times, near enough, and are left to the shapes.
inline constexpr std::size_t most_rows_of_a_value = 96;

/// A share of the values that is below this is taken as 0.
inline constexpr double negligible_row_share = 1e-9;

struct row_law {
    std::size_t least_rows;
    std::vector<double>
        shares; ///< of the values with least_rows, least_rows + 1, ... rows; they have no particular sum
};

/// The law of 1 + y, where y has that mean and the variance mean (1 + mean / size). That is a negative binomial, or a
/// binomial of -size trials if the size is negative (Katz 1965).
CONJUGATE_ON_DEMAND inline row_law katz_law(double mean, double size) {
    row_law law{1, {1}};
    double total = 1;
    while (law.shares.size() < most_rows_of_a_value) {
        const auto y = to<double>(law.shares.size() - 1);
        const double next = law.shares.back() * mean / (size + mean) * (size + y) / (y + 1);
        if (next < negligible_row_share * total) break;
        law.shares.push_back(next);
        total += next;
    }
    return law;
}

/// Calls visit(law, prior weight) on each law. The weights sum to 1. They are round numbers, and were not tuned.
template <class Visit> void for_each_row_law(Visit visit) {
    // Every value has the same number of rows, or any number in a range. Few rows are commoner than many, so the least
    // number is c with a weight of 1 / (c (c + 1)). The length of the range is log-uniform.
    constexpr double weight_of_constant = 0.3;
    constexpr double weight_of_range = 0.2;
    constexpr std::size_t most = 32;
    const auto favouring_few = [](std::size_t c) { return (1 + 1.0 / most) / to<double>(c * (c + 1)); };
    const auto favouring_short = [](std::size_t length) {
        return std::log1p(1 / to<double>(length)) / std::log(most + 1.0);
    };
    for (std::size_t least = 1; least <= most; ++least) {
        visit(row_law{least, {1}}, weight_of_constant * favouring_few(least));
        for (std::size_t more = 1; more <= most; ++more)
            visit(row_law{least, std::vector<double>(more + 1, 1)},
                  weight_of_range * favouring_few(least) * favouring_short(more));
    }
    // Some values are unique, and the others have the same number of rows. The share of unique ones is uniform.
    constexpr double weight_of_two_kinds = 0.1;
    constexpr int splits = 32;
    for (std::size_t more = 1; more <= most; ++more) {
        for (int split = 0; split < splits; ++split) {
            row_law law{1, std::vector<double>(more + 1)};
            law.shares.front() = split + 0.5;
            law.shares.back() = splits - law.shares.front();
            visit(std::move(law), weight_of_two_kinds * favouring_short(more) / splits);
        }
    }
    // The rest run from a binomial of one trial, through nearly Poisson, to a geometric. Their means are log-uniform.
    constexpr std::array sizes{-1.0, -2.0, -3.0, -5.0, -8.0, -16.0, -50.0, 16.0, 6.0, 3.0, 1.7, 1.0};
    constexpr int means = 200;
    constexpr double least_mean = 0.01;
    constexpr double most_mean = 16;
    constexpr double weight = (1 - weight_of_constant - weight_of_range - weight_of_two_kinds) / means / sizes.size();
    for (const double size : sizes) {
        const double top = size < 0 ? smaller(-size, most_mean) : most_mean;
        for (int step = 0; step < means; ++step)
            visit(katz_law(least_mean * std::pow(top / least_mean, (step + 0.5) / means), size), weight);
    }
}

/// A law, scaled so that a sample is expected to show as many rare values as it did.
struct weighted_law {
    row_law values; ///< the number of values with each number of rows
    double weight;  ///< a log, until representatives() has chosen the law
    double unseen;  ///< the number of values that the sample is expected to miss
};

/// A sample of n rows that left `rows_left` others.
class table_sample {
public:
    CONJUGATE_ON_DEMAND table_sample(const rare_classes& rare, double rows_left)
        : rare_(rare), last_effort_(rows_left / rare.total), chances_(most_rows_of_a_value + 1) {
        const double kept = rare.total / (rare.total + rows_left);
        const double dropped = rows_left / (rare.total + rows_left);
        chances_[0][0] = 1;
        for (std::size_t c = 1; c < chances_.size(); ++c) {
            for (std::size_t j = 0; j <= rare_class_count; ++j) {
                const double chance = dropped * chances_[c - 1][j] + (j > 0 ? kept * chances_[c - 1][j - 1] : 0);
                chances_[c][j] = chance > negligible_amount ? chance : 0;
            }
        }
    }

    /// The laws that fit. Each weight is the log of the prior times the likelihood to the power `trust`.
    CONJUGATE_ON_DEMAND [[nodiscard]] std::vector<weighted_law> weigh_laws(double trust) const {
        std::vector<weighted_law> laws;
        double best = -infinity<double>();
        for_each_row_law([&](row_law law, double prior) {
            by_times expected{};
            for (std::size_t i = 0; i < law.shares.size(); ++i)
                for (std::size_t j = 0; j <= rare_class_count; ++j)
                    expected[j] += law.shares[i] * chances_[law.least_rows + i][j];
            const double rare_values = std::accumulate(&expected[1], &expected[1] + rare_.used, negligible_amount);
            const double weight = std::log(prior) + trust * log_likelihood(expected, rare_values);
            best = larger(best, weight);
            if (weight < best - log_weight_left_out) return;
            for (double& share : law.shares) share *= rare_.categories / rare_values;
            laws.push_back({std::move(law), weight, expected[0] * rare_.categories / rare_values});
        });
        return laws;
    }

    struct outlook {
        double found = negligible_amount;   ///< the expected number of new values
        double missing = negligible_amount; ///< the chance that the next row is of a new one
    };

    /// After `effort` times as many rows again, which must not be more than are left.
    [[nodiscard]] outlook at(const row_law& values, double effort) const {
        const double taken = smaller(effort / last_effort_, 1 - epsilon<double>()); // the share of the rows left
        const double log_passed_over = std::log1p(-taken);
        outlook sums;
        for (std::size_t i = 0; i < values.shares.size(); ++i) {
            const std::size_t c = values.least_rows + i;
            const double unseen = values.shares[i] * chances_[c][0];
            sums.found -= unseen * std::expm1(to<double>(c) * log_passed_over);
            sums.missing += unseen * to<double>(c) * exp_or_zero(to<double>(c - 1) * log_passed_over) /
                            (last_effort_ * rare_.total);
        }
        return sums;
    }

private:
    using by_times = std::array<double, rare_class_count + 1>; ///< a number for each j, from 0 up

    /// The multinomial likelihood of the f_j given their sum. About one value in the sample may be an exception to
    /// the law, such as a placeholder, and may fall in any class.
    [[nodiscard]] double log_likelihood(const by_times& expected, double rare_values) const {
        const double exceptions = 1 / (rare_.categories + rare_class_count);
        double sum = 0;
        for (std::size_t j = 0; j < rare_.used; ++j)
            if (rare_.seen[j] > 0)
                sum += rare_.seen[j] *
                       std::log((1 - exceptions) * expected[j + 1] / rare_values + exceptions / rare_class_count);
        return sum;
    }

    rare_classes rare_;
    double last_effort_;            ///< the effort that takes all the rows left
    std::vector<by_times> chances_; ///< Binomial(j | c, q), for each c
};

} // namespace conjugate::detail
