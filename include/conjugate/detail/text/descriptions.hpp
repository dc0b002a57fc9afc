// The text of each type, which `<<` and std::format share. describe(write, value) passes the parts of the text to
// `write`: strings, numbers, lists and other such values. All are templates, so that they cost little until used.
#pragma once

#include <conjugate/core/contrast.hpp>
#include <conjugate/core/evidence_kind.hpp>
#include <conjugate/core/looks.hpp>
#include <conjugate/core/score_prior.hpp>
#include <conjugate/data/frequencies.hpp>
#include <conjugate/data/tables.hpp>
#include <conjugate/data/trials.hpp>
#include <conjugate/distributions/dirichlet_multinomial.hpp>
#include <conjugate/distributions/fit_result.hpp>
#include <conjugate/distributions/multinomial.hpp>

namespace conjugate {

// Their headers are slow to compile, and whoever has such a value has included them.
class categories_distribution;
class discovery_curve;
class score_counts;
template <at_most_double Real> class mean_score_distribution;
struct unseen_estimate;

} // namespace conjugate

namespace conjugate::detail {

// Enumerations

void describe(auto& write, std::same_as<evidence> auto kind) {
    constexpr std::array names{"replicate", "labelled", "unlabelled"};
    write(names.at(static_cast<std::size_t>(kind)));
}

void describe(auto& write, std::same_as<fit_status> auto status) {
    constexpr std::array names{"converged", "infinite_concentration", "zero_concentration", "not_identified",
                               "iteration_limit"};
    write(names.at(static_cast<std::size_t>(status)));
}

void describe(auto& write, std::same_as<looks> auto plan) { write(plan == looks::one ? "one" : "any"); }

// Data

void describe(auto& write, const std::derived_from<trials> auto& data) {
    write("trials{successes(", data.successes(), "), failures(", data.failures(), ")}");
}

void describe(auto& write, const std::derived_from<counts> auto& data) { write("counts", data); }

void describe(auto& write, const std::same_as<frequency_class> auto& each) {
    write("{", each.times, ", ", each.categories, "}");
}

void describe(auto& write, const std::derived_from<frequencies> auto& data) { write("frequencies", data); }

void describe(auto& write, const std::same_as<score_counts> auto& data) {
    write("score_counts{");
    const char* separator = "";
    for (const auto& [score, times] : data) write(std::exchange(separator, ", "), "{", score, ", ", times, "}");
    write("}");
}

template <class Cell> void describe(auto& write, const table_view<Cell>& table) {
    write("table_view(", table.values(), ", ", table.columns(), ")");
}

template <class Cell, class Start, class Column>
void describe(auto& write, const sparse_table_view<Cell, Start, Column>& table) {
    write("sparse_table_view(", table.row_starts(), ", ", table.column_indices(), ", ", table.values(), ", ",
          table.columns(), ")");
}

// Distributions

template <class Real> void describe(auto& write, const bernoulli_distribution<Real>& d) {
    write("bernoulli_distribution(", d.p(), ")");
}

template <class Real> void describe(auto& write, const binomial_distribution<Real>& d) {
    write("binomial_distribution(", d.n(), ", ", d.p(), ")");
}

template <class Real> void describe(auto& write, const categorical_distribution<Real>& d) {
    write("categorical_distribution(", d.probabilities(), ")");
}

template <class Real> void describe(auto& write, const multinomial_distribution<Real>& d) {
    write("multinomial_distribution(", d.n(), ", ", d.probabilities(), ")");
}

template <class Real> void describe(auto& write, const beta_distribution<Real>& d) {
    write("beta_distribution(", d.alpha(), ", ", d.beta(), ")");
}

template <class Real> void describe(auto& write, const beta_binomial_distribution<Real>& d) {
    write("beta_binomial_distribution(", d.n(), ", ", d.alpha(), ", ", d.beta(), ")");
}

template <class Real> void describe(auto& write, const dirichlet_distribution<Real>& d) {
    write("dirichlet_distribution(", d.alphas(), ")");
}

template <class Real> void describe(auto& write, const dirichlet_multinomial_distribution<Real>& d) {
    write("dirichlet_multinomial_distribution(", d.n(), ", ", d.alphas(), ")");
}

template <class Real> void describe(auto& write, const mean_score_distribution<Real>& d) {
    write("mean_score_distribution(", d.alphas(), ", ", d.scores(), ")");
}

// Results

template <class T> void describe(auto& write, const interval<T>& range) {
    write("[", range.lower, ", ", range.upper, "]");
}

void describe(auto& write, const std::derived_from<estimate> auto& guess) {
    write(guess.value, " [", guess.lower, ", ", guess.upper, "]");
}

void describe(auto& write, const std::same_as<contrast> auto& found) {
    write("contrast{difference: ", found.difference);
    if (found.lift) write(", lift: ", *found.lift);
    write("}");
}

void describe(auto& write, const std::same_as<score_prior::band> auto& band) {
    write("{", band.least_total, ", ", band.alphas, ", ", band.mean, ", ", band.between, ", ", band.within, "}");
}

void describe(auto& write, const std::same_as<score_prior> auto& prior) {
    write("score_prior{", prior.scale, ", ", prior.origin, ", ", prior.bands, "}");
}

template <any_fit Fit> void describe(auto& write, const Fit& fit) {
    constexpr bool is_of_die = std::same_as<typename Fit::data_type, counts>;
    write(is_of_die ? "dirichlet_fit" : "beta_fit", "{status: ", fit.status);
    if (fit.distribution) write(", distribution: ", *fit.distribution);
    write(", mean: ", fit.mean, ", log_likelihood: ", fit.log_likelihood);
    if constexpr (is_of_die) write(", categories: ", fit.categories);
    write("}");
}

void describe(auto& write, const std::same_as<unseen_estimate> auto& unseen) {
    write("unseen_estimate{probability_of_new: ", unseen.probability_of_new, ", chao1: ", unseen.chao1,
          ", plausible: ", unseen.plausible, ", chao1_interval: ", unseen.chao1_interval, "}");
}

void describe(auto& write, const std::same_as<categories_distribution> auto& d) {
    write("categories_distribution{median: ", quantile(d, 0.5), ", 95%: ", equal_tailed_interval(d), "}");
}

void describe(auto& write, const std::same_as<discovery_curve> auto& curve) {
    write("discovery_curve{draws: ", curve.draws(), "}");
}

} // namespace conjugate::detail
