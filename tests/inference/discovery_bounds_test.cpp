// The width of the discovery curve's intervals, against what the data settle with no model, and tables of known size.
#include "support/checks.hpp"

#include <conjugate/inference/discovery_curve.hpp>
#include <conjugate/print.hpp>

#include <numbers>
#include <numeric>

namespace {

bool is_within(double truth, const cj::estimate& guess) { return guess.lower <= truth && truth <= guess.upper; }

double half_width(const cj::estimate& guess) { return (guess.upper - guess.lower) / 2; }

/// The expected census of as many draws as there are equally common categories.
cj::frequencies even_census(double categories) {
    cj::frequencies data;
    for (int times = 1; times < 20; ++times)
        data.add(times, std::llround(categories / std::numbers::e / std::tgamma(times + 1)));
    return data;
}

/// Keeps each row with that chance. `rows` has the number of rows of each value.
cj::frequencies some_rows(const std::vector<int>& rows, double chance, inputs& random) {
    cj::frequencies kept;
    for (const int each : rows) {
        int times = 0;
        for (int row = 0; row < each; ++row) times += static_cast<int>(random.uniform() < chance);
        kept.add(times);
    }
    return kept;
}

} // namespace

TEST_CASE("Within the sample, an interval is as wide as subsamples vary") {
    // Half of K pairs misses a number of them whose variance is K / 16.
    const cj::discovery_curve pairs(cj::frequencies{{2, 160'000}});
    CHECK_CLOSE(half_width(predict_categories(pairs, 160'000)), 1.96 * 100, 0.01);

    // Of K categories that are each expected once, the number missed has a variance of K (1 / e - 1 / e^2), or of
    // K (1 / e - 2 / e^2) for a fixed total. The interval of the coverage allows for at least the second.
    constexpr double K = 10'000;
    const cj::discovery_curve even(cj::frequencies{{100, 10'000}});
    const double deviation = std::sqrt(K * (std::exp(-1) - 2 * std::exp(-2))) / K;
    const double margin = half_width(predict_coverage(even, 10'000));
    CHECK((margin > 1.96 * deviation && margin < 2 * 1.96 * deviation));
}

TEST_CASE("With no singletons, the unseen share may be what a sample misses 2.5% to 5% of the time") {
    for (const cj::frequencies& data : {cj::frequencies{{1000, 1}}, cj::frequencies{{50, 20}}}) {
        const cj::discovery_curve curve(data);
        const double chance_of_none = std::pow(predict_coverage(curve, 1000).lower, 1000);
        CHECK((0.025 < chance_of_none && chance_of_none < 0.05));
        CHECK(predict_coverage(curve, 1000).upper == 1);
        // That share may never repeat, however long one goes on.
        const double found = predict_categories(curve, 1'000'001'000).upper - double(data.observed());
        CHECK_CLOSE(found, -1e6 * std::log(chance_of_none), 0.01);
    }
    CHECK(predict_coverage(cj::discovery_curve(cj::counts{999, 1}), 1000).upper == 1); // the singleton may be the last
}

TEST_CASE("The coverage of a large sample has Esty's interval, for a Poisson total") {
    const cj::discovery_curve curve(even_census(1e5));
    const double variance = 2 * std::exp(-1) / 1e5; // (f1 + 2 f2) / n^2
    CHECK_CLOSE(half_width(predict_coverage(curve, curve.draws())), 1.96 * std::sqrt(variance), 0.01);
}

TEST_CASE("At twice the sample, a large census has Good and Toulmin's interval") {
    const cj::frequencies data = even_census(1e5);
    const cj::estimate found = predict_categories(cj::discovery_curve(data), 2 * data.total());
    const double new_ones = 1e5 * (std::exp(-1) - std::exp(-2));
    const auto k = double(data.observed());
    CHECK_CLOSE(k + new_ones - found.lower, 1.96 * std::sqrt(k + new_ones), 0.02);
    CHECK_CLOSE(found.upper - k - new_ones, 1.96 * std::sqrt(k + new_ones), 0.02);
}

TEST_CASE("K has Chao's lower end, which an even population attains, and no upper end") {
    for (const double size : {1e4, 1e6, 1e8, 1e12}) {
        const cj::estimate all = hill_number(cj::discovery_curve(even_census(size)), 0);
        CAPTURE(size, all);
        CHECK((size * (0.99 - 4 / std::sqrt(size)) < all.lower && all.lower < size));
        CHECK(all.upper == inf);
    }
}

TEST_CASE("A hidden tier of rare categories is within the interval") {
    // The expected census of 1000 draws, with half on 1000 values and half on 100,000.
    const cj::discovery_curve curve(cj::frequencies{{1, 801}, {2, 77}, {3, 13}, {4, 2}});
    for (const double factor : {10, 100}) {
        const double truth = -1000 * std::expm1(-factor / 2) - 1e5 * std::expm1(-factor / 200);
        CHECK(is_within(truth, predict_categories(curve, std::llround(1000 * factor))));
    }
    CHECK(is_within(1e5 * std::log(5) * 2, draws_for_coverage(curve, 0.9))); // where e^(-m / 200,000) / 2 is 0.1
    CHECK(draws_for_coverage(curve, 0.9).upper == inf);
    CHECK(draws_for_coverage(curve, 0.25).upper < 5000); // the commoner tier alone is enough for this
}

TEST_CASE("Up to a few times the sample, the interval narrows as the sample grows") {
    for (const int factor : {2, 3}) {
        double before = 1;
        for (const double size : {1e4, 1e6, 1e8}) {
            const cj::discovery_curve curve(even_census(size));
            const cj::estimate found = predict_categories(curve, factor * curve.draws());
            CAPTURE(factor, size, found);
            CHECK(is_within(-size * std::expm1(-factor), found));
            CHECK(half_width(found) / size < before / 3);
            before = half_width(found) / size;
        }
    }
}

TEST_CASE("A few common values beside unique ones do not hide how many more are coming") {
    constexpr int rounds = 60;
    inputs random;
    int held = 0;
    for (int round = 0; round < rounds; ++round) {
        std::vector<int> cells(4);
        for (int draw = 0; draw < 40; ++draw)
            random.uniform() < 0.15 ? cells.push_back(1) : void(++cells[std::size_t(random.whole(3))]);
        auto truth = double(cells.size());
        for (int draw = 40; draw < 400; ++draw) truth += static_cast<double>(random.uniform() < 0.15);
        held += static_cast<int>(is_within(truth, predict_categories(cj::discovery_curve(cj::counts(cells)), 400)));
    }
    CHECK(held >= 0.88 * rounds);
    const cj::discovery_curve mostly_unique(cj::frequencies{{1, 300}, {5, 40}, {6, 40}, {7, 40}, {8, 30}, {9, 20}});
    CHECK_CLOSE(predict_categories(mostly_unique, 10 * mostly_unique.draws()).value, 170 + 3000, 0.15);
}

TEST_CASE("The curve climbs while its own coverage says that more is coming") {
    inputs random;
    for (int round = 0; round < 20; ++round) {
        cj::frequencies data;
        for (int times = 1; times <= 12; ++times) data.add(times, 1 + random.whole(40 / (1 + times)));
        const cj::discovery_curve curve(data);
        for (std::int64_t draws = curve.draws(); draws < 50 * curve.draws(); draws += draws / 2) {
            const std::int64_t later = draws + draws / 2;
            const double rise = predict_categories(curve, later).value - predict_categories(curve, draws).value;
            CAPTURE(data, draws);
            CHECK(rise >= 0.9 * double(later - draws) * (1 - predict_coverage(curve, later).value) - 1e-9);
        }
    }
}

TEST_CASE("A sample of a table predicts its values and their diversity, however even it is") {
    constexpr std::size_t values = 3000;
    constexpr int rounds = 12;
    const auto [least, most] = GENERATE(std::pair(1, 1), std::pair(2, 2), std::pair(5, 5), std::pair(1, 6));
    std::vector<int> rows;
    for (std::size_t i = 0; i < values; ++i) rows.push_back(least + int(i) % (most - least + 1));
    const int total = std::accumulate(rows.begin(), rows.end(), 0);
    std::array<double, 3> truth{values, 0, 0};
    for (const double each : rows) {
        truth[1] += each / total * std::log(total / each);
        truth[2] += each * each / total / total;
    }
    truth = {values, std::exp(truth[1]), 1 / truth[2]};

    inputs random;
    std::array<int, 3> held{};
    double error = 0;
    for (int round = 0; round < rounds; ++round) {
        const cj::discovery_curve curve(some_rows(rows, 0.3, random), cj::population_size(total));
        CHECK(hill_number(curve, 0) == predict_categories(curve, total));
        for (std::size_t order = 0; order < 3; ++order) {
            const cj::estimate guess = hill_number(curve, double(order));
            held[order] += static_cast<int>(guess.lower <= truth[order] + 1e-6 && truth[order] <= guess.upper + 1e-6);
            error += std::abs(std::log(guess.value / truth[order])) / (3 * rounds);
        }
    }
    CAPTURE(least, most, held, error);
    CHECK(std::ranges::min(held) >= rounds - 2);
    CHECK(error < 0.025);
}

TEST_CASE("One stray among a few common values is not taken for a sample of a key") {
    for (const int common : {2, 5, 40}) {
        const cj::frequencies data{{1, 1}, {30'000 / common, common}};
        const cj::estimate all = hill_number(cj::discovery_curve(data, cj::population_size(100'000'000)), 0);
        CHECK(all.value < common + 15);
        CHECK(all.upper > 1e8 / 30'000); // though it may be one
    }
}

TEST_CASE("A table's diversity barely moves when a few of its rows are unseen") {
    const cj::frequencies data{{1, 50'000}, {100, 500}};
    for (const int unseen : {0, 1, 100}) {
        const cj::estimate diversity = hill_number(cj::discovery_curve(data, cj::population_size(100'000 + unseen)), 1);
        CHECK_CLOSE(diversity.value, 1e4, 1e-6 + 1e-5 * unseen); // half the shares are 1e-5, and half are 1e-3
    }
    inputs random;
    std::vector<int> rows(5000, 1);
    rows.resize(5050, 100);
    int held = 0;
    for (int round = 0; round < 30; ++round) {
        const cj::discovery_curve curve(some_rows(rows, 0.7, random), cj::population_size(10'000));
        held += static_cast<int>(is_within(1000, hill_number(curve, 1)));
    }
    CHECK(held >= 27);
}

TEST_CASE("Predictions stop at a table's last row") {
    const cj::counts data{5, 3, 2, 1, 1};
    const cj::discovery_curve part(data, cj::population_size(15));
    CHECK(predict_categories(part, 1000) == predict_categories(part, 15));
    CHECK(predict_categories(part, 15).upper <= 8);
    CHECK(predict_coverage(part, 15) == cj::estimate{1, 1, 1});
    CHECK(draws_for_coverage(part, 1).value == 15);

    // After 30% of 100,000 pairs, the next row is new with a chance of the share of rows that is left.
    const cj::discovery_curve pairs(cj::frequencies{{1, 42'000}, {2, 9000}}, cj::population_size(200'000));
    for (const double left : {0.5, 0.1, 0.01})
        CHECK_CLOSE(1 - predict_coverage(pairs, std::llround(200'000 * (1 - left))).value, left, 0.1);

    const cj::discovery_curve whole(data, cj::population_size(12));
    CHECK(hill_number(whole, 0) == cj::estimate{5, 5, 5});
    CHECK_CLOSE(hill_number(whole, 1).lower, 12 / std::pow(3125.0 * 27 * 4, 1.0 / 12), 1e-14);
    CHECK_CLOSE(hill_number(whole, 2).upper, 144.0 / 40, 1e-14);

    CHECK_REFUSED("at least the sample's 12 draws, but is 11", cj::discovery_curve(data, cj::population_size(11)));
    CHECK_REFUSED("rows must be at least 1", cj::population_size(0));
    CHECK_REFUSED("rows must not be negative", cj::population_size(-1));
}
