// The discovery curve, on censuses from the smallest to the most awkward. Times are for a whole call.
#include "harness.hpp"

#include <conjugate/inference/unseen.hpp>

namespace {

/// Zipf's law: f_j falls as 1 / j^2, and past the counts where that is below 1, each of `distinct` has one category.
cj::frequencies zipf_census(double singletons, std::int64_t distinct) {
    cj::frequencies census;
    for (std::int64_t times = 1; times <= distinct; ++times)
        census.add(times, std::llround(std::ceil(singletons / double(times * times))));
    return census;
}

/// `design` is what follows the census in the curve's constructor, if anything.
template <class... Design> void add_census(const char* name, const cj::frequencies& data, Design... design) {
    const auto build = [design..., &census = kept(data)] { return cj::discovery_curve(census, design...); };
    const cj::discovery_curve curve = build();
    const std::int64_t n = curve.draws();
    const double early_coverage = std::max(predict_coverage(curve, 10).value, 1e-6);
    workload("Discovery curve", name, 1, "")
        .loop("build", [=](std::size_t) { return double(build().draws()); })
        .loop("predict_categories, at 10", [=](std::size_t) { return predict_categories(curve, 10).value; })
        .loop("predict_categories, at 5 n", [=](std::size_t) { return predict_categories(curve, 5 * n).value; })
        .loop("predict_coverage, at 10", [=](std::size_t) { return predict_coverage(curve, 10).value; })
        .loop("predict_coverage, at 5 n", [=](std::size_t) { return predict_coverage(curve, 5 * n).value; })
        .loop("draws_for_coverage, near 10",
              [=](std::size_t) { return draws_for_coverage(curve, early_coverage).value; })
        .loop("draws_for_coverage, 99%", [=](std::size_t) { return draws_for_coverage(curve, 0.99).value; })
        .loop("categories_at_coverage, near 10",
              [=](std::size_t) { return categories_at_coverage(curve, early_coverage).value; })
        .loop("hill_number 0", [=](std::size_t) { return hill_number(curve, 0).value; })
        .loop("hill_number 1", [=](std::size_t) { return hill_number(curve, 1).value; })
        .loop("hill_number 2", [=](std::size_t) { return hill_number(curve, 2).value; });
}

} // namespace

void add_discovery_workloads() {
    add_census("400 draws", zipf_census(40, 20));
    workload("Discovery curve", "the signs of a filter", 1, "")
        .loop("seems_filtered",
              [&census = kept(zipf_census(40, 20))](std::size_t) { return double(seems_filtered(census)); });
    add_census("50 plots", zipf_census(40, 50), cj::sampling_units(50));
    add_census("400 draws of 40,000 rows", zipf_census(40, 20), cj::population_size(40'000));
    add_census("1e13 draws, 1e5 distinct counts", zipf_census(1e12, 100'000));
    cj::frequencies spread_out;
    for (double times = 1; times < 1e15; times *= 1.01) spread_out.add(std::llround(times));
    add_census("1e17 draws, counts of every size", spread_out);
    add_census("1e18 singletons", {{1, 1'000'000'000'000'000'000}});
}
