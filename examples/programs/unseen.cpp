// How much has a census missed, and what would more effort find?

#include "data/barro_colorado.hpp"
#include "reader/input.hpp"
#include "support/chart.hpp"
#include "support/program.hpp"
#include "unseen/findings.hpp"
#include "unseen/ratios.hpp"

#include <iostream>
#include <set>

namespace cj = conjugate;
using example::survey;

const example::command program{
    .name = "unseen",
    .about = "How complete a census is, what more effort would find, and how many categories there may be in all.\n"
             "FILE has rows of label,count; - is standard input. Without it, a census of trees is used.",
    .own_options = {{"--draws", "N", "predict at this many draws in all"},
                    {"--population-size", "N", "the draws are a random sample of N in all, such as a table's rows"},
                    {"--units", "T", "use presence in T plots or other units, or in \"all\" the samples of a table"},
                    {"--curve", "", "print only the curve of categories and coverage against draws"},
                    {"--each", "", "print only a row of estimates for each sample of a table, and compare them"},
                    {"--summary", "", "stop after the estimates; with --csv, print them as one row"},
                    {"--alpha", "A", "take the shares as a Dirichlet(A): in the ratios, and for a posterior over K"},
                    {"--max-categories", "K", "the most categories that the posterior allows"}},
    .file_options = example::census_options(),
};

/// The share of a number of draws, as a whole number that is no more than they are.
std::int64_t part_of(std::int64_t draws, double share) {
    const double part = std::round(share * static_cast<double>(draws));
    return part < static_cast<double>(draws) ? static_cast<std::int64_t>(part) : draws;
}

void print(const example::report& table, const example::options& options) {
    options.has("--csv") ? table.print_csv(std::cout) : table.print(std::cout);
}

/// The curve from 1 draw to `last`, in twenty steps for each factor of ten, and at the efforts that are quoted.
example::report curve_rows(const survey& found, std::int64_t last) {
    std::set<std::int64_t> efforts{1, found.curve.draws()};
    for (const int factor : example::effort_factors) efforts.insert(found.effort(factor));
    for (int step = 0; step <= 20 * std::log10(last); ++step) efforts.insert(part_of(last, std::pow(10, -step / 20.0)));
    example::report rows({"draws"});
    for (const std::int64_t draws : efforts) {
        if (draws > last) break;
        put_estimate(rows.add({draws}), "categories", predict_categories(found.curve, draws));
        put_estimate(rows, "coverage", predict_coverage(found.curve, draws));
    }
    return rows;
}

void draw_curve(const survey& found, std::int64_t last) {
    constexpr int steps = 63;
    std::vector<example::curve> lines{{'.', {}}, {'.', {}}, {'*', {}}};
    for (int step = 0; step <= steps; ++step) {
        const auto [value, lower, upper] = predict_categories(found.curve, part_of(last, double(step) / steps));
        lines[0].values.push_back(lower);
        lines[1].values.push_back(upper);
        lines[2].values.push_back(value);
    }
    std::cout << "\nCategories (*) against " << found.effort_name() << ", with the 95% band (.):\n\n";
    example::draw_curves(std::cout, lines, {0, static_cast<double>(last)});
}

survey survey_of(const cj::frequencies& census, std::optional<std::int64_t> units, std::optional<std::int64_t> rows) {
    if (units) return {census, {census, cj::sampling_units(*units)}, true};
    if (rows) return {census, {census, cj::population_size(*rows)}, false, rows};
    return {census, cj::discovery_curve(census)};
}

void print_each_sample(const example::options& options, std::optional<std::int64_t> asked) {
    const auto units = options.whole("--units", 1);
    const auto samples =
        load(options, {example::data::barro_colorado}, [](auto& file) { return example::sample_table(file).apart(); });
    std::vector<std::optional<survey>> surveys; // an empty sample has none
    double common_coverage = 1;                 // which every sample surely reaches
    cj::frequencies pooled;                     // a pipeline's filter shows better in all its samples than in one
    for (const auto& [name, census] : samples) {
        auto& found = surveys.emplace_back(census.total() > 0 ? survey_of(census, units, {}) : std::optional<survey>());
        if (found)
            common_coverage = std::min(common_coverage, predict_coverage(found->curve, found->curve.draws()).lower);
        for (const auto [times, categories] : census)
            if (census.total() <= INT64_MAX / std::ssize(samples)) pooled.add(times, categories);
    }
    const bool table_seems_filtered = !units && seems_filtered(pooled);

    example::report rows({"sample", "draws", "seen"});
    std::int64_t filtered = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        rows.add({samples[i].name, units.value_or(0), std::int64_t{0}});
        const auto& found = surveys[i];
        if (!found) continue;
        const bool is_filtered = seems_filtered(found->curve) || (table_seems_filtered && found->census[1] == 0);
        filtered += is_filtered ? 1 : 0;
        put_findings(rows, *found, asked, is_filtered, !options.has("--csv"));
        rows.put("common_coverage", common_coverage);
        put_estimate(rows, "at_common", categories_at_coverage(found->curve, common_coverage));
    }
    print(rows, options);
    if (filtered > 0) std::cerr << "In " << filtered << " of the samples:\n" << example::filter_warning;
}

survey load_survey(const example::options& options) {
    const example::built_in_data trees{example::data::barro_colorado};
    if (!options.has("--units"))
        return survey_of(load(options, trees, example::read_census), {}, options.whole("--population-size", 1));
    const auto stated = options.text("--units") == "all" ? std::nullopt : options.whole("--units", 1);
    const auto [census, units] = load(options, trees, [&](auto& file) { return read_presence(file, stated); });
    return survey_of(census, units, {});
}

void analyse(const example::options& options) {
    if (options.has("--curve") && (options.has("--each") || options.has("--summary")))
        throw std::invalid_argument("--curve cannot go with --each or --summary");
    if (options.has("--population-size") && (options.has("--units") || options.has("--each") || options.has("--alpha")))
        throw std::invalid_argument("--population-size cannot go with --units, --each or --alpha");
    if (options.has("--max-categories") && !options.has("--alpha"))
        throw std::invalid_argument("--max-categories bounds the posterior over K, which needs --alpha");
    const auto asked = options.whole("--draws", 1);
    if (options.has("--each")) return print_each_sample(options, asked);

    const survey found = load_survey(options);
    const cj::category_prior prior{.alpha = options.positive("--alpha"),
                                   .max_categories = options.whole("--max-categories", found.census.observed())};
    if (prior.alpha && !prior.max_categories && found.census[1] == found.census.total())
        throw std::invalid_argument("no category was seen twice, so a posterior over K needs --max-categories");
    const bool as_csv = options.has("--csv");
    if (seems_filtered(found.curve) && (as_csv || options.has("--curve"))) std::cerr << example::filter_warning;

    if (as_csv && options.has("--summary")) {
        example::report row;
        put_findings(row.add(), found, asked, seems_filtered(found.curve), false);
        row.print_csv(std::cout);
    } else if (options.has("--curve") || (as_csv && (!found.has_ratios() || asked))) {
        print(curve_rows(found, asked.value_or(found.population.value_or(found.effort(100)))), options);
    } else if (as_csv) {
        example::ratio_table(found.census, prior).print_csv(std::cout);
    } else {
        print_findings(std::cout, found, asked);
        if (options.has("--summary")) return;
        draw_curve(found, asked ? std::max(*asked, found.curve.draws()) : found.population.value_or(found.effort(10)));
        if (found.has_ratios()) example::ratio_table(found.census, prior).print(std::cout);
    }
}

int main(int argc, char** argv) { return example::run(argc, argv, program, analyse); }
