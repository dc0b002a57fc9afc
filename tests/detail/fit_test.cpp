#include "support/checks.hpp"

#include <conjugate/detail/fit/rising_sums.hpp>
#include <conjugate/detail/rows/count_grouper.hpp>

#include <map>

using cj::detail::double_double;

TEST_CASE("Counts are grouped in rising order, whatever their sizes and the order they came in") {
    inputs random;
    cj::detail::count_grouper grouper;
    std::map<std::int64_t, std::int64_t> expected;
    for (int i = 0; i < 5000; ++i) {
        const auto count = static_cast<std::int64_t>(random.log_uniform(0.5, i % 2 == 0 ? 1e4 : 1e18));
        grouper.add(count);
        if (count > 0) ++expected[count];
    }
    cj::detail::grouped_counts groups;
    groups.reserve(expected.size());
    for (const auto& [count, how_many] : expected) groups.push_back({count, how_many});
    CHECK(grouper.nonzero() == groups);
}

TEMPLATE_TEST_CASE("A condensed column gives the sums of the whole one", "", double, double_double) {
    inputs random;
    cj::detail::count_grouper grouper;
    const double least = GENERATE(200.0, 1e6, 1e18);
    for (int i = 0; i < 1500; ++i) grouper.add(static_cast<std::int64_t>(random.log_uniform(least, 9 * least)));
    const cj::detail::grouped_counts groups = grouper.nonzero();
    std::vector<cj::detail::weighted_class<double_double>> whole;
    for (const auto& [count, how_many] : groups) whole.push_back({count, how_many});
    const auto column = cj::detail::condensed<TestType>(groups);
    CHECK(column.size() < whole.size() / 2);

    const double tolerance = 8 * std::numeric_limits<TestType>::epsilon();
    for (const double alpha : {0.01, 50.0, least, 1e4 * least}) {
        const auto want = cj::detail::rising_sums_of<double_double>(whole, alpha);
        const auto got = cj::detail::rising_sums_of<TestType>(column, alpha);
        CHECK(static_cast<double>(abs(got.gradient / want.gradient - 1)) < tolerance);
        CHECK(static_cast<double>(abs(got.complement / want.complement - 1)) < tolerance);
    }
}
