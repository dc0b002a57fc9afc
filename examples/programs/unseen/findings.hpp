// The figures that a user would quote for one census, as sentences or as a row.
#pragma once

#include "support/report.hpp"
#include "unseen/filtering.hpp"

#include <conjugate/inference/unseen.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <ostream>

namespace example {

/// A census with its curve.
struct survey {
    conjugate::frequencies census;
    bool is_of_units = false;               ///< whether the counts are of the units that held each category
    std::optional<std::int64_t> population; ///< the size of the whole, if the draws are a part of it
    conjugate::discovery_curve curve;
    bool seems_filtered = false;

    static survey of_draws(const conjugate::frequencies& census, std::optional<std::int64_t> population) {
        // A sample of a table has no singletons if it holds most of the rows, and each value has a few of them.
        const bool is_small_part = !population || *population / 10 >= census.total();
        return {census, false, population,
                population ? conjugate::discovery_curve(census, conjugate::population_size(*population))
                           : conjugate::discovery_curve(census),
                is_small_part && lacks_rare_categories(census)};
    }

    static survey of_units(const conjugate::frequencies& census, std::int64_t units) {
        return {census, true, std::nullopt, conjugate::discovery_curve(census, conjugate::sampling_units(units))};
    }

    [[nodiscard]] std::string effort_name() const { return is_of_units ? "units" : "draws"; }

    /// Whether the draws are independent, as the ratios take them to be.
    [[nodiscard]] bool has_ratios() const { return !is_of_units && !population; }

    /// That many times the sample, or as much as the population or a count can hold.
    [[nodiscard]] std::int64_t effort(std::int64_t factor) const {
        const std::int64_t most = population.value_or(INT64_MAX);
        return curve.draws() > most / factor ? most : factor * curve.draws();
    }
};

inline constexpr std::array effort_factors{2, 10, 100};
inline constexpr double wanted_coverage = 0.99;

/// An estimate of a number of things, in whole numbers.
inline conjugate::estimate in_whole_numbers(const conjugate::estimate& guess) {
    return {std::round(guess.value), std::floor(guess.lower), std::round(guess.upper)};
}

inline std::string range_text(double lower, double upper) {
    return rounded(lower) + (std::isinf(upper) ? " or more" : " to " + rounded(upper));
}

inline std::string with_range(const conjugate::estimate& guess) {
    return rounded(guess.value) + " (" + range_text(guess.lower, guess.upper) + ")";
}

/// As a percentage, or where that would be a row of nines, by what it leaves out.
inline std::string coverage_text(double coverage) {
    constexpr double least_missing_in_percent = 1e-4;
    const double missing = 1 - coverage;
    if (missing > 0 && missing < least_missing_in_percent) return "all but 1 in " + rounded(1 / missing);
    const double unit = missing < 0.01 ? 1e-4 : 1e-3;
    return percent(std::round(coverage / unit) * unit);
}

inline std::string coverage_text(const conjugate::estimate& coverage) {
    return coverage_text(coverage.value) + " (" + coverage_text(coverage.lower) + " to " +
           coverage_text(coverage.upper) + ")";
}

/// `asked` is a further number of draws to predict at.
inline void print_findings(std::ostream& out, const survey& found, std::optional<std::int64_t> asked) {
    const conjugate::discovery_curve& curve = found.curve;
    const std::string draws = found.effort_name();
    out << "n = " << curve.draws() << ' ' << draws << " showed k = " << found.census.observed()
        << " categories. Each range below is a 95% interval.\n\n";
    if (found.seems_filtered) out << filter_warning << '\n';
    out << "The coverage is " << coverage_text(predict_coverage(curve, curve.draws()));
    if (found.is_of_units) {
        const double expected = static_cast<double>(found.census[1]) / static_cast<double>(curve.draws());
        out << ": that share of the next unit's categories will be known ones.\nThe next unit should add "
            << rounded(expected) << " new ones. If they come independently, the chance of any is "
            << rounded(-100 * std::expm1(-expected)) << "%.\n\n";
    } else {
        out << ": that is the chance that the next draw is of a known category.\n\n";
    }

    report ahead({"effort", draws, "categories_expected", "coverage"});
    const auto add_effort = [&](const std::string& name, std::int64_t effort) {
        ahead.add({name, effort, with_range(in_whole_numbers(predict_categories(curve, effort))),
                   coverage_text(predict_coverage(curve, effort))});
    };
    for (const int factor : effort_factors)
        if (found.effort(factor) != found.population)
            add_effort(std::to_string(factor) + " times", found.effort(factor));
    if (found.population) add_effort("the whole", *found.population);
    if (asked) add_effort("as asked", *asked);
    ahead.print(out);

    const conjugate::unseen_estimate unseen = estimate_unseen(curve);
    out << "\nA coverage of " << 100 * wanted_coverage << "% takes "
        << with_range(draws_for_coverage(curve, wanted_coverage)) << ' ' << draws << " in all.\n"
        << "The diversity, in equally common categories, is " << with_range(hill_number(curve, 1))
        << " by Shannon's index,\nand " << with_range(hill_number(curve, 2)) << " by Simpson's.\n"
        << "The number of categories, K, is plausibly " << range_text(unseen.plausible.lower, unseen.plausible.upper);
    if (!found.population) // Chao's bound is for draws with replacement
        out << (found.is_of_units ? " (Chao2" : " (Chao1") << ", a lower bound, gives " << rounded(unseen.chao1) << ')';
    out << ".\n";
}

/// Cells with their columns' names.
struct named_row {
    std::vector<std::string> names;
    std::vector<report::cell> cells;

    void add(const std::string& name, report::cell value) {
        names.push_back(name);
        cells.push_back(std::move(value));
    }
};

/// The same figures as a row. A brief one, for a terminal, has the main values alone.
inline named_row findings_row(const survey& found, std::optional<std::int64_t> asked, bool is_brief) {
    const conjugate::discovery_curve& curve = found.curve;
    const conjugate::unseen_estimate unseen = estimate_unseen(curve);
    named_row row;
    const auto add_ends = [&](const std::string& name, double lower, double upper) {
        row.add(name + "_lower", lower);
        row.add(name + "_upper", upper);
    };
    const auto add_estimate = [&](const std::string& name, const conjugate::estimate& guess) {
        row.add(name, guess.value);
        if (!is_brief) add_ends(name, guess.lower, guess.upper);
    };
    row.add("draws", curve.draws());
    row.add("seen", found.census.observed());
    if (!is_brief) {
        row.add("probability_of_new", unseen.probability_of_new);
        row.add("chao1", unseen.chao1);
        add_ends("plausible", unseen.plausible.lower, unseen.plausible.upper);
        add_ends("chao1", unseen.chao1_interval.lower, unseen.chao1_interval.upper);
    }
    add_estimate("coverage", predict_coverage(curve, curve.draws()));
    for (const int factor : effort_factors)
        add_estimate("at_" + std::to_string(factor) + "x", predict_categories(curve, found.effort(factor)));
    if (found.population) add_estimate("in_population", predict_categories(curve, *found.population));
    if (asked) add_estimate("at_draws", predict_categories(curve, *asked));
    if (asked && !is_brief) add_estimate("coverage_at_draws", predict_coverage(curve, *asked));
    add_estimate("draws_for_99", draws_for_coverage(curve, wanted_coverage));
    add_estimate("hill_1", hill_number(curve, 1));
    add_estimate("hill_2", hill_number(curve, 2));
    row.add("seems_filtered", std::int64_t{found.seems_filtered});
    return row;
}

} // namespace example
