// The closed forms and shortcuts inside the discovery curve, against the sums and integrals that they stand for.
#include "support/checks.hpp"
#include "support/integration.hpp"

#include <conjugate/data/frequencies.hpp>
#include <conjugate/detail/unseen/diversity.hpp>

namespace {

namespace detail = cj::detail;

const cj::frequencies census{{1, 31}, {2, 18}, {3, 10}, {4, 9}, {5, 5}, {6, 3}, {8, 2}, {12, 2}, {25, 5}};

/// The integral of f(x) dx / x over the positive numbers.
double log_scale_integral(const std::function<double(double)>& f) {
    return unit_integral([&](double x, double y) { return f(x / y) / (x * y); });
}

double binomial_chance(double units, int times, double p) {
    double chance = std::pow(1 - p, units - times);
    for (int i = 0; i < times; ++i) chance *= p * (units - i) / (i + 1);
    return chance;
}

} // namespace

TEST_CASE("The grid and the table of moments give a shape's likelihood as integrals do") {
    const std::int64_t units = GENERATE(census.total(), 30);
    const detail::shape_ends ends = GENERATE(detail::shape_ends{0.2, 0.05, false}, detail::shape_ends{2, 0.5, true});
    const detail::rare_classes rare(census, units);
    const auto grid = detail::abundance_grid(rare);
    const detail::stray_shape dust{.share = 0.1, .is_dust = true, .bend = 0.01};
    const detail::population strays = strays_of(dust, rare, grid);
    const auto shapes = detail::weigh_powers({ends, dust, 0.5}, rare, grid, strays);

    for (const detail::weighted_shape& shape : {shapes[0], shapes[5]}) {
        std::array<double, 13> body{};
        for (int times = 0; times <= 12; ++times)
            body[std::size_t(times)] = log_scale_integral([&](double x) {
                const double bend = ends.log_normal ? std::pow(std::log(x), 2) / 2 : 1 / x;
                return std::exp(-shape.power * std::log(x) - ends.cutoff * x - ends.bend * bend) *
                       binomial_chance(rare.units, times, x / (rare.units + x));
            });
        const double level = (1 - dust.share) / std::accumulate(body.begin() + 1, body.end(), 0.0);
        double log_likelihood = 0;
        for (std::size_t j = 1; j <= 12; ++j)
            log_likelihood += double(census[j]) * std::log(level * body[j] + dust.share * strays.expected[j - 1]);
        CHECK_CLOSE(shape.weight, log_likelihood * 110 / (110 + 49 + 0.03 * 31) + std::log(0.8 / 2.5 / 4), 1e-5);
        CHECK_CLOSE(shape.unseen, level * body[0] + dust.share * strays.unseen, 1e-5);
    }
}

TEST_CASE("The prior of the power integrates to 1") {
    const double even = integral_to(32, [](double x) { return detail::power_density(-1.000001 - x); });
    CHECK_CLOSE(even + integral_to(2.5, [](double x) { return detail::power_density(x - 1); }), 1, 1e-6);
}

TEST_CASE("Two passes multiply by the Matern covariance") {
    const auto grid = detail::abundance_grid({census, census.total()});
    const std::vector<double> vector = inputs().shapes(grid.size(), 1e-3, 1);
    const std::vector<double> product = detail::misfit_covariance(grid).times(vector);
    const auto deviation = [](double u) { return std::clamp(0.4 + 0.85 * (-1 - u) / 5, 0.4, 1.25); };
    for (std::size_t i = 0; i < grid.size(); ++i) {
        double sum = 0;
        for (std::size_t j = 0; j < grid.size(); ++j) {
            const double d = std::sqrt(3) * std::abs(grid[i].height - grid[j].height);
            sum += (9 + deviation(grid[i].height) * deviation(grid[j].height) * (1 + d) * std::exp(-d)) * vector[j];
        }
        CHECK_CLOSE(product[i], sum, 1e-13);
    }
    CHECK_CLOSE(detail::misfit_covariance(grid).variance_of(vector),
                std::inner_product(vector.begin(), vector.end(), product.begin(), 0.0), 1e-13);
}

TEST_CASE("Many singletons pull a wrong shape to themselves, and leave the doubt of their own count") {
    cj::frequencies data; // geometric, where the shape below is far steeper
    for (int times = 1; times <= 12; ++times) data.add(times, (1 << 15) >> times);
    const detail::rare_classes rare(data, data.total());
    const auto grid = detail::abundance_grid(rare);
    const auto categories = detail::categories_by_node({{0.4, 0.01, false}, {0, false, 0.01}, -0.3, 1, 0}, rare, grid);
    std::vector<double> once;
    once.reserve(grid.size());
    for (const auto& node : grid) once.push_back(binomial_chance(rare.units, 1, node.chance));
    REQUIRE(relative_error(std::inner_product(once.begin(), once.end(), categories.begin(), 0.0), 16384) > 0.05);
    const detail::log_belief singletons = detail::corrected_shape(categories, rare, grid).sum_of(once);
    CHECK_CLOSE(std::exp(singletons.centre), 16384, 0.002);
    CHECK_CLOSE(singletons.variance, 1.0 / 16384, 0.2);
}

TEST_CASE("A ladder holds the quantiles of its mixture of Student densities") {
    const std::vector<detail::student_part> parts{{0.7, 1, 0.2}, {0.3, 3, 1}};
    const detail::quantile_ladder ladder = detail::ladder_of(parts);
    for (const auto& [mass, score] : {std::pair(0.95, 1.959963984540054), {0.6826894921370859, 1.0}}) {
        CHECK_CLOSE(detail::score_of_mass(mass), score, 1e-12);
        const double start = std::log(detail::quantile_at(ladder, -score));
        const double width = std::log(detail::quantile_at(ladder, score)) - start;
        const double inside = integral_to(width, [&](double x) {
            double density = 0;
            for (const auto& [weight, centre, scale] : parts)
                density += weight * 3 / (8 * scale) * std::pow(1 + std::pow((start + x - centre) / scale, 2) / 4, -2.5);
            return density;
        });
        CHECK_CLOSE(inside, mass, 1e-4);
    }
}

TEST_CASE("Interpolation between the knots follows the model") {
    const detail::rare_classes rare(census, census.total());
    const detail::population_mixture mixture(rare, std::nullopt);
    const detail::forecast ahead(census, {census, census.total(), detail::unit_kind::draw, std::nullopt});
    for (const double effort : {0.03, 0.6, 9.0, 99.0}) {
        const detail::forecast_knot direct = mixture.at(effort);
        CHECK_CLOSE(ahead.found(effort, 0), detail::quantile_at(direct.found, 0), 0.05);
        if (effort > 50) CHECK_CLOSE(ahead.found(effort, 1.96), detail::quantile_at(direct.found, 1.96), 0.02);
        CHECK_CLOSE(ahead.missing(effort, 0), detail::quantile_at(direct.missing, 0), 0.1);
    }
}

TEST_CASE("The area under the chance of a new category is its integral against log(1 + effort)") {
    CHECK_CLOSE(detail::area_under([](double effort) { return std::pow(1 + effort, -2); }, 1e8), 0.5, 1e-12);
    const auto slow = [](double effort) { return std::exp(-effort / 1000); };
    const double integral = log_scale_integral([&](double effort) { return slow(effort) * effort / (1 + effort); });
    CHECK_CLOSE(detail::area_under(slow, 1e8), integral, 1e-3);
}

TEST_CASE("Good and Toulmin's smoothed series stays within its bound on the bias") {
    for (const double mean : {0.01, 0.3, 1.0, 4.0}) { // each of 1e9 categories is expected that many times
        cj::frequencies data;
        for (int times = 1; times <= 40; ++times)
            data.add(times, std::llround(1e9 * std::exp(-mean) * std::pow(mean, times) / std::tgamma(times + 1)));
        const detail::good_toulmin_series series(data, true);
        for (const double effort : {0.1, 1.0, 3.0, 10.0}) {
            CAPTURE(mean, effort);
            const auto check = [&](const detail::series_estimate& sum, double truth) {
                CHECK((sum.limit(-0.1) <= truth && truth <= sum.limit(0.1)));
                if (effort <= 1) CHECK_CLOSE(sum.value, truth, 0.005);
            };
            check(series.found(effort), -1e9 * std::exp(-mean) * std::expm1(-effort * mean));
            check(series.missing(effort), 1e9 * mean * std::exp(-(1 + effort) * mean));
        }
    }
}

TEST_CASE("The laws of a table's rows have a prior that sums to 1, and Katz's moments") {
    double total = 0;
    detail::for_each_row_law([&](const detail::row_law&, double prior) { total += prior; });
    CHECK_CLOSE(total, 1, 1e-12);
    for (const double size : {-5.0, 3.0}) {
        std::array<double, 3> sums{};
        for (double y = 0; const double share : detail::katz_law(2, size).shares) {
            sums = {sums[0] + share, sums[1] + share * y, sums[2] + share * (y - 2) * (y - 2)};
            ++y;
        }
        CHECK_CLOSE(sums[1] / sums[0], 2, 1e-6);
        CHECK_CLOSE(sums[2] / sums[0], 2 * (1 + 2 / size), 1e-6);
    }
}

TEST_CASE("Summing the posterior more finely moves an answer by a small part of its interval") {
    const detail::survey data(census, census.total(), detail::unit_kind::draw, std::nullopt);
    const detail::fitted_curve usual(census, data);
    const detail::fitted_curve fine(census, data, {.prior_points = 4096, .representatives = 128});
    for (const std::int64_t draws : {10 * census.total(), cj::count::max}) {
        const cj::estimate rough = categories_at(usual, draws, 1.96);
        const cj::estimate right = categories_at(fine, draws, 1.96);
        for (const auto end : {&cj::estimate::value, &cj::estimate::lower, &cj::estimate::upper})
            CHECK(std::abs(std::log(rough.*end / right.*end)) < 0.15 * std::log(right.upper / right.lower));
    }
}
