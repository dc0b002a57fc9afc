// A value that was moved from is still a valid one.
#include "support/checks.hpp"

#include <conjugate/inference/categories.hpp>
#include <conjugate/print.hpp>

static_assert(std::constructible_from<cj::table_view<int>, std::vector<int>&, int>);
static_assert(std::constructible_from<cj::table_view<int>, std::span<const int>, int>);
static_assert(!std::constructible_from<cj::table_view<int>, std::vector<int>, int>);
static_assert(!std::constructible_from<cj::table_view<int>, const std::array<int, 2>, int>);

namespace {

/// What is left of a value after it is moved into a new one, and then after it is moved into an old one.
template <class T> std::vector<T> left_by_moves(const T& value) {
    std::vector<T> sources(2, value);
    T target(std::move(sources[0]));
    target = std::move(sources[1]);
    return sources;
}

template <class Distribution> void check_keeps_its_value(const Distribution& d) {
    for (const Distribution& left : left_by_moves(d)) CHECK((left == d && mean(left) == mean(d)));
}

} // namespace

TEST_CASE("Counts that were moved from are empty, with a total to match") {
    for (const cj::counts& left : left_by_moves(cj::counts{3, 2, 1}))
        CHECK((left.size() == 0 && left.total() == 0 && left.observed() == 0));
}

TEST_CASE("A distribution that was moved from keeps its value") {
    check_keeps_its_value(cj::categorical_distribution{0.25, 0.75});
    check_keeps_its_value(cj::multinomial_distribution(4, {0.25, 0.75}));
    check_keeps_its_value(cj::dirichlet_distribution{1, 3});
    check_keeps_its_value(cj::dirichlet_multinomial_distribution(4, {1, 3}));
    const auto categories = posterior_categories(cj::counts{3, 2, 1}, {.alpha = 1});
    for (const auto& left : left_by_moves(categories)) CHECK(cdf(left, 50) == cdf(categories, 50));
}
