#include "support/checks.hpp"

#include <conjugate/inference/discovery_curve.hpp>
#include <conjugate/print.hpp>

#include <bit>
#include <cfenv>
#include <numeric>

namespace {

const cj::frequencies census{{1, 9}, {2, 4}, {3, 3}, {5, 2}, {8, 1}};

bool holds(const cj::estimate& guess, double truth) { return guess.lower <= truth && truth <= guess.upper; }

/// Each unit is a set of categories, as bits. Gives the means, over all choices of `size` units, of the categories that
/// they hold, and of those that one more unit adds.
std::array<double, 2> enumerated(const std::vector<unsigned>& units, int size) {
    double choices = 0;
    double held = 0;
    double added = 0;
    for (unsigned chosen = 0; chosen < 1U << units.size(); ++chosen) {
        if (std::popcount(chosen) != size) continue;
        unsigned known = 0;
        for (std::size_t i = 0; i < units.size(); ++i) known |= (chosen >> i & 1) != 0 ? units[i] : 0;
        choices += 1;
        held += std::popcount(known);
        for (const unsigned next : units) added += std::popcount(next & ~known);
    }
    return {held / choices, added / choices / (double(units.size()) - size)};
}

/// A population with known shares, and a growing sample of it.
class population {
public:
    explicit population(std::vector<double> weights) : shares(std::move(weights)), seen(shares.size()) {
        const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
        for (double& share : shares) share /= total;
        std::partial_sum(shares.begin(), shares.end() - 1, std::back_inserter(edges_));
    }

    void draw(int draws, inputs& random) {
        for (int i = 0; i < draws; ++i)
            ++seen[std::size_t(std::ranges::upper_bound(edges_, random.uniform()) - edges_.begin())];
    }

    template <class Term> [[nodiscard]] double sum(Term term) const {
        return std::inner_product(shares.begin(), shares.end(), seen.begin(), 0.0, std::plus(), term);
    }

    std::vector<double> shares;
    std::vector<std::int64_t> seen;

private:
    std::vector<double> edges_;
};

/// In turn: nearly even, exponential, log-logistic and a power law.
std::vector<double> some_weights(int kind, std::size_t size, inputs& random) {
    std::vector<double> weights(size);
    for (std::size_t i = 0; i < size; ++i) {
        const double u = random.uniform();
        weights[i] =
            std::array{1 + u, -std::log(u), std::pow(u / (1 - u), 0.8), 1 / double(i + 3)}[std::size_t(kind % 4)];
    }
    return weights;
}

/// Censuses at the edges, and then random ones of every size.
std::vector<cj::frequencies> awkward_censuses() {
    constexpr std::int64_t huge = 1'000'000'000'000'000'000;
    std::vector<cj::frequencies> all{census,      {{1, 1}},    {{2, 1}},          {{1, 2}},
                                     {{13, 1}},   {{1, 1000}}, {{1, 9 * huge}},   {{9 * huge, 1}},
                                     {{2, huge}}, {{12, 500}}, {{2, 40}, {3, 9}}, {{1, huge}, {huge, 1}}};
    inputs random;
    for (int i = 0; i < 12; ++i) {
        cj::frequencies& data = all.emplace_back();
        const double reach = random.log_uniform(2, 1e9);
        for (std::int64_t classes = random.whole(20); classes >= 0; --classes)
            data.add(std::int64_t(random.log_uniform(1, i % 2 == 0 ? 15 : 1e6)),
                     std::int64_t(random.log_uniform(1, reach)));
    }
    return all;
}

/// Rising numbers of draws from 0 to the most, with the neighbours of n.
std::vector<std::int64_t> draws_around(std::int64_t n) {
    std::vector<std::int64_t> draws{0, n - 1, n, n + 1, cj::count::max};
    for (double each = 1; each < 9e18; each *= each < 1e3 * double(n) ? 3.7 : 1e4) draws.push_back(std::int64_t(each));
    std::ranges::sort(draws);
    return draws;
}

bool in_order(const cj::estimate& guess, double least, double most) {
    return least <= guess.lower && guess.lower <= guess.value && guess.value <= guess.upper && guess.upper <= most;
}

/// Whether x <= y, but for rounding.
bool no_more(double x, double y) { return x <= y * (1 + 1e-13) + 1e-15; }

void check_laws(const cj::discovery_curve& curve, bool of_draws, double mass) {
    cj::estimate found{};
    cj::estimate coverage{};
    for (const std::int64_t draws : draws_around(curve.draws())) {
        const cj::estimate next_found = predict_categories(curve, draws, mass);
        const cj::estimate next_coverage = predict_coverage(curve, draws, mass);
        const bool lawful = in_order(next_found, 0, of_draws ? double(draws) * (1 + 1e-15) : inf) &&
                            in_order(next_coverage, 0, 1) && no_more(found.value, next_found.value) &&
                            no_more(coverage.value, next_coverage.value);
        if (!lawful)
            FAIL_CHECK(draws << ": " << found << " to " << next_found << ", " << coverage << " to " << next_coverage);
        found = next_found;
        coverage = next_coverage;
    }
    const std::array hill{hill_number(curve, 0, mass), hill_number(curve, 1, mass), hill_number(curve, 2, mass)};
    CAPTURE(hill);
    CHECK((in_order(hill[0], 1, inf) && in_order(hill[1], 1, hill[0].upper) && in_order(hill[2], 1, hill[1].upper)));
    CHECK((no_more(found.value, hill[0].value) && hill[0].value < inf));
    CHECK((hill[2].value <= hill[1].value && hill[1].value <= hill[0].value));
    for (const double wanted : {1e-9, 0.9, 1 - 1e-9}) {
        const cj::estimate effort = draws_for_coverage(curve, wanted, mass);
        CAPTURE(wanted, effort);
        CHECK(in_order(effort, 1, inf));
        CHECK(in_order(categories_at_coverage(curve, wanted, mass), 0, inf));
        if (effort.value > 1e12) continue;
        CHECK(predict_coverage(curve, std::int64_t(effort.value)).value >= wanted);
        CHECK(predict_coverage(curve, std::int64_t(effort.value) - 1).value < wanted);
    }
}

} // namespace

TEST_CASE("Within the sample, the curve is the mean over all subsamples") {
    const bool of_draws = GENERATE(true, false);
    const std::vector<unsigned> units = of_draws ? std::vector<unsigned>{1, 1, 1, 1, 1, 2, 2, 2, 4, 4, 8, 16}
                                                 : std::vector<unsigned>{1, 3, 7, 9, 19, 33, 5};
    const cj::counts data = of_draws ? cj::counts{5, 3, 2, 1, 1} : cj::counts{7, 3, 2, 1, 1, 1};
    const auto curve = of_draws ? cj::discovery_curve(data) : cj::discovery_curve(data, cj::sampling_units(7));
    const auto size = static_cast<int>(units.size());
    CHECK(curve.draws() == size);
    for (int taken = 0; taken < size; ++taken) {
        const auto [held, added] = enumerated(units, taken);
        CHECK_CLOSE(predict_categories(curve, taken).value, held, 1e-14);
        CHECK_CLOSE(1 - predict_coverage(curve, taken).value, added * size / double(data.total()), 1e-14);
    }
    const auto k = double(data.observed());
    CHECK(predict_categories(curve, size) == cj::estimate{k, k, k});
    CHECK_CLOSE(predict_coverage(curve, size).value, of_draws ? 10.0 / 12 : 12.0 / 15, 1e-15);
}

TEST_CASE("Rarefaction stays exact over thousands of distinct counts") {
    constexpr std::int64_t largest = 5000;
    cj::frequencies data;
    for (std::int64_t times = 1; times <= largest; ++times) data.add(times, 1 + times % 7);
    const std::int64_t units = GENERATE_COPY(data.total(), largest, 1'000'000'000'000);
    const auto curve =
        units != data.total() ? cj::discovery_curve(data, cj::sampling_units(units)) : cj::discovery_curve(data);
    for (const std::int64_t taken : {std::int64_t{2}, std::int64_t{70}, units / 1000, units / 3}) {
        double log_missed = 0; // C(T - c, m) / C(T, m) gains a factor with each c
        double expected = 0;
        for (std::int64_t times = 1; times <= largest; ++times) {
            log_missed += std::log1p(-std::min(double(taken) / double(units - times + 1), 1.0));
            expected -= double(data[times]) * std::expm1(log_missed);
        }
        CHECK_CLOSE(predict_categories(curve, taken).value, expected, 1e-13);
    }
}

TEST_CASE("The curve keeps its laws on any census, and raises no floating-point exception") {
    std::size_t turn = 0;
    for (const cj::frequencies& data : awkward_censuses()) {
        CAPTURE(data);
        std::int64_t largest = 0;
        for (const auto [times, categories] : data) largest = times;
        std::feclearexcept(FE_ALL_EXCEPT);
        const cj::discovery_curve of_draws(data);
        const cj::discovery_curve of_plots(data, cj::sampling_units(largest + data.observed() % 3));
        const double rows = std::min(double(data.total()) * std::pow(1.3, std::pow(double(largest % 7), 2)), 9.2e18);
        const cj::discovery_curve of_table(
            data, cj::population_size(std::max(std::int64_t(rows), data.total()) + data.observed() % 2));
        for (const cj::discovery_curve* curve : {&of_draws, &of_plots, &of_table}) {
            const double mass = std::array{0.0, 0.5, 0.95, 0.9999, 1.0}[turn++ % 5];
            CAPTURE(mass);
            check_laws(*curve, curve != &of_plots, mass);
        }
        CHECK(std::fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW) == 0);
    }
}

TEST_CASE("The curve leaves the sample with Good and Turing's slope") {
    const cj::frequencies data{{1, 40'000}, {2, 15'000}, {3, 8000},  {4, 5000}, {5, 3500}, {6, 2500},  {7, 2000},
                               {8, 1500},   {9, 1200},   {10, 1000}, {11, 850}, {12, 700}, {100, 5000}};
    const cj::discovery_curve curve(data);
    const std::int64_t n = data.total();
    const double slope = 40'000 / double(n);
    CHECK_CLOSE(predict_categories(curve, n + 1).value - double(data.observed()), slope, 0.01);
    CHECK_CLOSE(1 - predict_coverage(curve, n + 1).value, slope, 1e-5);
    CHECK_CLOSE(predict_coverage(curve, n - 1).lower, predict_coverage(curve, n + 1).lower, 1e-5);
    for (const std::int64_t draws : {2 * n, 10 * n, 100 * n}) {
        const double rise =
            predict_categories(curve, draws + n / 10).value - predict_categories(curve, draws - n / 10).value;
        CHECK_CLOSE(rise * 5 / double(n), 1 - predict_coverage(curve, draws).value, 0.15);
    }
}

TEST_CASE("From the expected counts of a flat Dirichlet, the curve is its hyperbola") {
    // K categories of exponential abundance, with mean 1, give f_j = K / 2^(j + 1), and K m / (m + K) in m draws.
    constexpr std::int64_t K = 1 << 24;
    cj::frequencies data;
    for (int times = 1; times < 24; ++times) data.add(times, K >> (times + 1));
    const cj::discovery_curve curve(data);
    CHECK_CLOSE(predict_categories(curve, 2 * K).value, K * 2.0 / 3, 0.002);
    CHECK_CLOSE(predict_categories(curve, 10 * K).value, K * 10.0 / 11, 0.03);
    CHECK_CLOSE(predict_coverage(curve, 2 * K).value, 1 - 1.0 / 9, 0.005);
    CHECK(holds(draws_for_coverage(curve, 0.99), 9 * K));
    CHECK(holds(hill_number(curve, 0), K));
    CHECK_CLOSE(hill_number(curve, 1).value, K * std::exp(std::numbers::egamma - 1), 0.02);
    CHECK_CLOSE(hill_number(curve, 2).value, K / 2.0, 1e-3);
}

TEST_CASE("Half of a table in which each value is twice predicts the whole, though no Poisson mixture fits it") {
    const cj::discovery_curve curve(cj::frequencies{{1, 500'000}, {2, 250'000}});
    const cj::estimate whole = predict_categories(curve, 2'000'000);
    CHECK_CLOSE(whole.value, 1e6, 0.005);
    CHECK(holds(whole, 1e6));
}

TEST_CASE("A column that is nearly a key is predicted from its few repeats") {
    // 100,000 draws from 1e8 equally common values make 50 pairs.
    const cj::discovery_curve curve(cj::frequencies{{1, 99'900}, {2, 50}});
    CHECK_CLOSE(predict_categories(curve, 10'000'000).value, -1e8 * std::expm1(-0.1), 0.1);
    CHECK_CLOSE(hill_number(curve, 2).value, 1e8, 1e-4);
    CHECK(holds(hill_number(curve, 0), 1e8));
}

TEST_CASE("The intervals hold the truth about simulated populations") {
    constexpr int rounds = 60;
    constexpr std::size_t K = 400;
    inputs random;
    std::array<int, 7> held{};
    double error = 0;
    for (int round = 0; round < rounds; ++round) {
        population truth(some_weights(round, K, random));
        const auto found = [&] { return truth.sum([](double, std::int64_t c) { return c > 0; }); };
        const auto covered = [&] { return truth.sum([](double p, std::int64_t c) { return c > 0 ? p : 0; }); };
        truth.draw(200, random);
        const double found_in_half = found();
        truth.draw(200, random);
        const cj::discovery_curve curve{cj::counts(truth.seen)};
        held[0] += holds(predict_categories(curve, 200), found_in_half);
        held[1] += holds(predict_coverage(curve, 400), covered());
        truth.draw(1600, random);
        held[2] += holds(predict_categories(curve, 2000), found());
        held[3] += holds(predict_coverage(curve, 2000), covered());
        held[4] += holds(hill_number(curve, 0), K);
        held[5] += holds(hill_number(curve, 1), std::exp(truth.sum([](double p, auto) { return -p * std::log(p); })));
        held[6] += holds(hill_number(curve, 2), 1 / truth.sum([](double p, auto) { return p * p; }));
        error += std::abs(std::log(predict_categories(curve, 2000).value / found())) / rounds;
    }
    CAPTURE(held, error);
    CHECK(std::ranges::min(held) >= 0.85 * rounds);
    CHECK(error < 0.1);
}

TEST_CASE("From presence in a few plots, the intervals hold the truth about many") {
    constexpr int rounds = 40;
    const int plots = GENERATE(3, 20);
    inputs random;
    std::array<int, 3> held{};
    for (int round = 0; round < rounds; ++round) {
        std::vector<std::int64_t> present;
        double found = 0;
        std::array<double, 3> sums{}; // of p, -p log p and p^2
        for (int category = 0; category < 300; ++category) {
            const double p = std::pow(random.uniform(), 3);
            std::int64_t& times = present.emplace_back();
            for (int plot = 0; plot < plots; ++plot) times += random.uniform() < p;
            found += times > 0 || random.uniform() > std::pow(1 - p, 4 * plots);
            sums = {sums[0] + p, sums[1] - p * std::log(p), sums[2] + p * p};
        }
        const cj::discovery_curve curve(cj::counts(present), cj::sampling_units{plots});
        held[0] += holds(predict_categories(curve, 5 * plots), found);
        held[1] += holds(hill_number(curve, 1), sums[0] * std::exp(sums[1] / sums[0]));
        held[2] += holds(hill_number(curve, 2), sums[0] * sums[0] / sums[2]);
    }
    CAPTURE(plots, held);
    CHECK(std::ranges::min(held) >= 0.85 * rounds);
}

TEST_CASE("A wider mass gives a wider interval about the same value") {
    const cj::discovery_curve curve(census);
    cj::estimate before = predict_categories(curve, 440, 0);
    for (const double mass : {0.5, 0.8, 0.9, 0.95, 0.99, 0.999}) {
        const cj::estimate next = predict_categories(curve, 440, mass);
        CHECK((next.lower <= before.lower && next.value == before.value && next.upper > before.upper));
        before = next;
    }
    CHECK(predict_categories(curve, 440, 1) == cj::estimate{before.value, 19, 19 + 396});
}

TEST_CASE("More effort gives a wider interval") {
    const auto curve = GENERATE(cj::discovery_curve(census), cj::discovery_curve(census, cj::sampling_units(9)),
                                cj::discovery_curve(census, cj::population_size(10'000'000)));
    cj::estimate before{};
    for (std::int64_t draws = curve.draws() + 1; draws < 1'000'000; draws += draws / 3) {
        const cj::estimate next = predict_categories(curve, draws);
        CAPTURE(draws, before, next);
        CHECK((next.upper - next.lower > before.upper - before.lower && next.lower > 0.99 * before.lower));
        before = next;
    }
}

TEST_CASE("At equal coverage, samples of any size hold their population's own number of categories") {
    constexpr int rounds = 40;
    inputs random;
    // The second has a tier of rare categories, so that its coverage nearly stops rising where the common ones end.
    std::vector<double> tiers(3020, 1);
    std::fill_n(tiers.begin(), 20, 600);
    for (const population& truth : {population(some_weights(2, 400, random)), population(tiers)}) {
        const double coverage = 1 - truth.sum([](double p, auto) { return p * std::pow(1 - p, 200); });
        const double categories = truth.sum([](double p, auto) { return 1 - std::pow(1 - p, 200); });
        for (const int draws : {200, 400, 4000}) {
            int held = 0;
            for (int round = 0; round < rounds; ++round) {
                population drawn = truth;
                drawn.draw(draws, random);
                held += holds(categories_at_coverage(cj::discovery_curve(drawn.seen), coverage), categories);
            }
            CAPTURE(coverage, draws);
            CHECK(held >= 0.85 * rounds);
        }
    }
}

TEST_CASE("Within the sample, the categories at a coverage are a rarefaction, with the jackknife's interval") {
    std::vector<int> cells;
    for (int rank = 1; rank <= 600; ++rank) cells.push_back(600 / rank);
    const cj::discovery_curve curve(cells);
    const double coverage = predict_coverage(curve, 500).value;
    const cj::estimate found = categories_at_coverage(curve, coverage);
    CHECK_CLOSE(found.value, predict_categories(curve, 500).value, 1e-12);

    std::array<double, 2> sums{}; // of the changes from leaving out each draw, and of their squares
    for (const auto [times, categories] : cj::frequencies(cells)) {
        std::vector<int> fewer = cells;
        --*std::ranges::find(fewer, times);
        const double change =
            std::log(categories_at_coverage(cj::discovery_curve(fewer), coverage).value / found.value);
        sums = {sums[0] + double(times * categories) * change, sums[1] + double(times * categories) * change * change};
    }
    const double error = std::sqrt(sums[1] - sums[0] * sums[0] / double(curve.draws()));
    CHECK_CLOSE(std::log(found.upper / found.lower), 2 * 1.96 * error, 0.02);

    CHECK(categories_at_coverage(curve, 0) == cj::estimate{0, 0, 0});
    CHECK(categories_at_coverage(curve, 1) == hill_number(curve, 0));
    CHECK(categories_at_coverage(cj::discovery_curve(cj::counts{50, 50}), 0.999).upper == inf); // too few draws to tell
}

TEST_CASE("Censuses that say little get sensible answers") {
    const cj::discovery_curve singletons(cj::frequencies{{1, 1000}});
    CHECK_CLOSE(predict_categories(singletons, 2000).value, 2000, 0.01);
    CHECK(predict_categories(singletons, 100'000).upper == 100'000);
    CHECK(predict_coverage(singletons, 1000).value == 0);
    CHECK(draws_for_coverage(singletons, 0.5).upper == inf);
    for (const int order : {0, 1, 2}) CHECK(hill_number(singletons, order).upper == inf);

    const cj::discovery_curve no_singletons(cj::frequencies{{2, 5}, {4, 10}, {9, 10}});
    CHECK(predict_categories(no_singletons, 10'000).value == 25);
    CHECK(predict_categories(no_singletons, 10'000).upper > 26);
    CHECK(predict_coverage(no_singletons, 140).lower < 1);

    const cj::discovery_curve one_category(cj::counts{1'000'000});
    CHECK(predict_categories(one_category, 10) == cj::estimate{1, 1, 1});
    CHECK(hill_number(one_category, 0).value == 1);
    CHECK(hill_number(one_category, 2).value == 1);
    CHECK(draws_for_coverage(one_category, 0.99).value == 1);

    const cj::discovery_curve one_draw(cj::counts{1});
    const cj::estimate in_ten = predict_categories(one_draw, 10);
    CHECK((in_ten.lower == 1 && in_ten.value > 1 && in_ten.upper == 10));
    CHECK(draws_for_coverage(one_draw, 0) == cj::estimate{0, 0, 0});
    CHECK(draws_for_coverage(one_draw, 1).value == inf);
}

TEST_CASE("A plot can hold more new categories than a draw can") {
    const cj::discovery_curve curve(cj::counts{1, 1, 1, 1}, cj::sampling_units(4)); // as many plots as sightings
    CHECK(predict_categories(curve, 5).upper > 5);
}

TEST_CASE("A curve that was moved from still answers") {
    cj::discovery_curve first(census);
    const std::vector<cj::discovery_curve> moved(std::make_move_iterator(&first), std::make_move_iterator(&first + 1));
    CHECK(hill_number(first, 1) == hill_number(moved[0], 1));
}

TEST_CASE("Bad arguments of the curve are refused by name") {
    const cj::discovery_curve curve(census);
    CHECK_REFUSED("supply at least one draw", cj::discovery_curve(cj::counts{0, 0}));
    CHECK_REFUSED("supply at least one draw", cj::discovery_curve(cj::frequencies(), cj::sampling_units(3)));
    CHECK_REFUSED("more than all 7 sampling units, but one has a count of 8",
                  cj::discovery_curve(census, cj::sampling_units(7)));
    CHECK_REFUSED("units must be at least 1", cj::sampling_units(0));
    CHECK_REFUSED("units must not be negative", cj::sampling_units(-1));
    CHECK_REFUSED("predict_categories: draws must not be negative", predict_categories(curve, -1));
    CHECK_REFUSED("predict_categories: mass must lie in [0, 1]", predict_categories(curve, 1, 95));
    CHECK_REFUSED("predict_coverage: draws must not be negative", predict_coverage(curve, -1));
    CHECK_REFUSED("predict_coverage: mass must lie in [0, 1]", predict_coverage(curve, 1, not_a_number));
    CHECK_REFUSED("coverage must lie in [0, 1], but is 99", draws_for_coverage(curve, 99));
    CHECK_REFUSED("draws_for_coverage: mass must lie in [0, 1]", draws_for_coverage(curve, 0.9, -1));
    CHECK_REFUSED("categories_at_coverage: coverage must lie in [0, 1]", categories_at_coverage(curve, 90));
    CHECK_REFUSED("categories_at_coverage: mass must lie in [0, 1]", categories_at_coverage(curve, 0.9, 2));
    CHECK_REFUSED("order must be 0, 1 or 2, but is 0.5", hill_number(curve, 0.5));
    CHECK_REFUSED("hill_number: mass must lie in [0, 1]", hill_number(curve, 1, 2));
}
