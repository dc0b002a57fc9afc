// The methods inside the discovery curve, against the sums, integrals and slow fits that they stand for.
#include "support/checks.hpp"
#include "support/integration.hpp"

#include <conjugate/inference/discovery_curve.hpp>

namespace {

namespace detail = cj::detail;

const cj::frequencies census{{1, 31}, {2, 18}, {3, 10}, {4, 9}, {5, 5}, {6, 3}, {8, 2}, {12, 2}, {25, 5}};

double choose(double n, int k) { return k < 0 ? 0 : k == 0 ? 1 : choose(n - 1, k - 1) * n / k; }

/// The least Poisson deviance of f_first, ..., f_taken, over all tables of `units` units, by many rounds of EM.
double slow_deviance(const std::vector<double>& classes, std::size_t first, int units) {
    const int taken = static_cast<int>(classes.size()) - 1;
    std::vector<std::vector<double>> chances;
    for (int c = 1; c <= units; ++c) {
        chances.emplace_back();
        for (int j = 0; j <= taken; ++j)
            chances.back().push_back(choose(c, j) * choose(units - c, taken - j) / choose(units, taken));
    }
    std::vector<double> table(chances.size(), 1);
    std::vector<double> means(classes.size());
    for (int round = 0; round < 30'000; ++round) {
        std::ranges::fill(means, 0);
        for (std::size_t c = 0; c < table.size(); ++c)
            for (std::size_t j = first; j < means.size(); ++j) means[j] += table[c] * chances[c][j];
        for (std::size_t c = 0; c < table.size(); ++c) {
            double seen = 0;
            double expected = 0;
            for (std::size_t j = first; j < means.size(); ++j) {
                seen += chances[c][j] * classes[j] / means[j];
                expected += chances[c][j];
            }
            table[c] = std::max(table[c] * seen / expected, 1e-100);
        }
    }
    double deviance = 0;
    for (std::size_t j = first; j < means.size(); ++j)
        deviance += 2 * (means[j] - classes[j] + (classes[j] > 0 ? classes[j] * std::log(classes[j] / means[j]) : 0));
    return deviance;
}

} // namespace

TEST_CASE("An interval ends where the best of all tables has a deviance of z^2 more than it could have") {
    const auto [mass, squared_score] = GENERATE(std::pair(0.95, 3.841459), std::pair(0.999, 10.827566));
    const std::vector<double> classes =
        GENERATE(std::vector<double>{0, 30, 14, 9, 12}, std::vector<double>{0, 12, 9, 0, 1});
    const int units = GENERATE(6, 16);
    cj::frequencies data;
    for (std::size_t j = 1; j < classes.size(); ++j) data.add(j, std::llround(classes[j]));
    const cj::estimate found = predict_categories(cj::discovery_curve(data, cj::sampling_units(4)), units, mass);
    const auto excess = [&](double new_ones, double more_singletons) {
        std::vector<double> tried = classes;
        tried[0] = new_ones;
        tried[1] += more_singletons;
        return slow_deviance(tried, 0, units) - slow_deviance(tried, 1, units);
    };
    CAPTURE(mass, classes, units);
    const auto k = double(data.observed());
    CHECK_CLOSE(excess(found.upper - k, 0.5), squared_score, 0.003); // the halves correct for continuity
    if (found.lower > k)
        CHECK_CLOSE(excess(found.lower - k + 0.5, 0), squared_score, 0.003);
    else
        CHECK(excess(0.5, 0) < squared_score);
}

TEST_CASE("Least squares with no negative weight finds the nearest point of a cone") {
    detail::nonnegative_least_squares<3> solver({{1, 0, 0}, {1, 1, 0}, {2, 2, 0}, {1, 1, 1}, {0, 0, 0}});
    const auto check = [&](const std::array<double, 3>& target, const std::array<double, 3>& scales,
                           const std::array<double, 3>& nearest) {
        const auto found = solver.nearest(target, scales);
        for (std::size_t i = 0; i < 3; ++i) CHECK(std::abs(found[i] - nearest[i]) < 1e-12);
    };
    // The cone is x >= y >= z >= 0, so these are isotonic regressions: neighbours out of order take their mean.
    check({3, 2, 1}, {1, 1, 1}, {3, 2, 1});
    check({1, 3, -1}, {1, 1, 1}, {2, 2, 0});
    check({5, 1, 6}, {1, 2, 1}, {5, 2, 2});
    check({-1, -2, 1}, {1, 1, 1}, {0, 0, 0});
}

TEST_CASE("The chances of each number of sightings are hypergeometric") {
    for (const auto [c, taken, left] : {std::array{5, 20, 30}, {16, 40, 3}, {200, 50, 950}, {7, 3, 4}}) {
        const detail::sightings kind(c, taken, left);
        for (int j = 0; j <= 10; ++j) {
            const double exact = choose(taken, j) * choose(left, c - j) / choose(taken + left, c);
            CHECK(std::abs(kind.chances[std::size_t(j)] - exact) <= 1e-12 * exact);
        }
    }
    CHECK_CLOSE(detail::sightings(2, 10, 1e20).any, 2e-19, 1e-12);
}

TEST_CASE("The grid gives a shape's expected classes as integrals do") {
    const std::int64_t units = GENERATE(census.total(), 30);
    const detail::survey data(census, units, detail::unit_kind::plot, std::nullopt);
    const detail::population gridded({0.3, 0.2, 0.05}, detail::abundance_grid(data));
    std::array<double, 11> classes{};
    for (int j = 0; j <= 10; ++j)
        classes[std::size_t(j)] = unit_integral([&](double top, double bottom) {
            const double x = top / bottom;
            const double p = x / (data.units + x);
            return std::exp(-0.3 * std::log(x) - 0.2 * x - 0.05 / x) / (top * bottom) * choose(data.units, j) *
                   std::pow(p, j) * std::pow(1 - p, data.units - j);
        });
    const double shown = std::accumulate(classes.begin() + 1, classes.end(), 0.0);
    for (std::size_t j = 0; j <= 10; ++j) CHECK_CLOSE(gridded.expected[j], classes[j] / shown, 1e-5);
}

TEST_CASE("Many singletons pull a wrong shape to themselves") {
    cj::frequencies geometric;
    for (int times = 1; times <= 12; ++times) geometric.add(times, (1 << 15) >> times);
    const detail::abundance_grid grid({geometric, geometric.total(), detail::unit_kind::draw, std::nullopt});
    detail::population steeper({-0.3, 0.4, 0.01}, grid);
    REQUIRE(relative_error(steeper.expected[1] * grid.categories, 16384) > 0.05);
    for (double& each : steeper.categories) each *= grid.categories;
    const detail::misfit misfit(steeper.categories, grid);
    double singletons = 0;
    for (std::size_t i = 0; i < grid.nodes.size(); ++i)
        singletons += steeper.categories[i] * (1 + misfit.at_nodes[i]) * grid.nodes[i].chances[1];
    CHECK_CLOSE(singletons, 16384, 0.002);
    CHECK_CLOSE(singletons + misfit.residuals[1], 16384, 1e-9);
}

TEST_CASE("The prior over the ranges of a table's rows sums to 1") {
    double total = 0;
    for (std::size_t least = 1; least <= detail::longest_range; ++least)
        for (std::size_t more = 0; more <= detail::longest_range; ++more) total += detail::prior_of_range(least, more);
    CHECK_CLOSE(total, 1, 1e-12);
}

TEST_CASE("A mass has the normal's score") {
    CHECK_CLOSE(detail::score_of_mass(0.95), 1.959963984540054, 1e-14);
    CHECK_CLOSE(detail::score_of_mass(0.6826894921370859), 1, 1e-14);
}
