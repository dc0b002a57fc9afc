// The figures that a user would quote for one census, as sentences or as a row.
#pragma once

#include "support/report.hpp"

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
    conjugate::discovery_curve curve;
    bool is_of_units = false;                    ///< whether the counts are of the units that held each category
    std::optional<std::int64_t> population = {}; ///< the size of the whole, if the draws are a part of it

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

inline constexpr const char* filter_warning =
    "The singletons seem to have been filtered out, as DADA2 and Deblur do. If so, the estimates cannot be trusted.\n"
    "They rest on the rarest categories, and will say that too little is left. Use the unfiltered counts.\n";

/// An estimate of a number of things, in whole numbers.
inline conjugate::estimate in_whole_numbers(const conjugate::estimate& guess) {
    return {std::round(guess.value), std::floor(guess.lower), std::round(guess.upper)};
}

inline std::string with_range(const conjugate::estimate& guess) {
    return rounded(guess.value) + " (" + rounded(guess.lower) +
           (std::isinf(guess.upper) ? " or more" : " to " + rounded(guess.upper)) + ")";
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
    if (seems_filtered(curve)) out << filter_warning << '\n';
    out << "The coverage is " << coverage_text(predict_coverage(curve, curve.draws()))
        << (found.is_of_units ? ": that share of the next unit's categories will be known ones.\n\n"
                              : ": that is the chance that the next draw is of a known category.\n\n");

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

    const conjugate::estimate needed = draws_for_coverage(curve, wanted_coverage);
    out << "\nA coverage of " << 100 * wanted_coverage << "% takes " << with_range(needed) << ' ' << draws << " in all"
        << (std::isinf(needed.upper) ? ", and may never be reached.\n" : ".\n")
        << "The diversity, in equally common categories, is " << with_range(hill_number(curve, 1))
        << " by Shannon's index,\nand " << with_range(hill_number(curve, 2)) << " by Simpson's.\n"
        << "The best guess for the number of categories, K, is " << with_range(in_whole_numbers(hill_number(curve, 0)))
        << (found.population ? ".\n" : ".\nIt has no upper end, since any number of them may be too rare to show.\n");
}

/// For a terminal, a row is brief: it has the main values alone.
inline void put_estimate(report& table, const std::string& name, const conjugate::estimate& guess,
                         bool is_brief = false) {
    table.put(name, guess.value);
    if (!is_brief) table.put(name + "_lower", guess.lower).put(name + "_upper", guess.upper);
}

/// The same figures, in the last row of a table.
inline void put_findings(report& table, const survey& found, std::optional<std::int64_t> asked, bool is_filtered,
                         bool is_brief) {
    const conjugate::discovery_curve& curve = found.curve;
    const auto put = [&](const std::string& name, const auto& guess) { put_estimate(table, name, guess, is_brief); };
    table.put("draws", curve.draws()).put("seen", found.census.observed());
    if (!is_brief) {
        const auto [probability_of_new, chao1, plausible, chao1_interval] = estimate_unseen(curve);
        table.put("probability_of_new", probability_of_new).put("chao1", chao1);
        table.put("plausible_lower", plausible.lower).put("plausible_upper", plausible.upper);
        table.put("chao1_lower", chao1_interval.lower).put("chao1_upper", chao1_interval.upper);
    }
    put("coverage", predict_coverage(curve, curve.draws()));
    for (const int factor : effort_factors)
        put("at_" + std::to_string(factor) + "x", predict_categories(curve, found.effort(factor)));
    if (found.population) put("in_population", predict_categories(curve, *found.population));
    if (asked) put("at_draws", predict_categories(curve, *asked));
    if (asked && !is_brief) put("coverage_at_draws", predict_coverage(curve, *asked));
    put("draws_for_99", draws_for_coverage(curve, wanted_coverage));
    put("hill_1", hill_number(curve, 1));
    put("hill_2", hill_number(curve, 2));
    table.put("seems_filtered", std::int64_t{is_filtered});
    if (!is_brief) table.put("plausible", hill_number(curve, 0).value);
}

} // namespace example
