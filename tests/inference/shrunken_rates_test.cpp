#include "support/checks.hpp"
#include "support/populations.hpp"

#include <conjugate/inference/shrunken_rates.hpp>
#include <conjugate/random/sample.hpp>

namespace {

using group_vector = std::vector<cj::trials>;

cj::trials group(std::int64_t successes, std::int64_t trials) { return {cj::successes(successes), cj::out_of(trials)}; }

group_vector drawn_groups(std::size_t size, const cj::beta_distribution<>& rates, double fewest, double most) {
    inputs random;
    group_vector groups;
    for (std::size_t i = 0; i < size; ++i) {
        const auto n = std::llround(random.log_uniform(fewest, most));
        groups.push_back(group(sample(cj::binomial_distribution(n, sample(rates, random.engine)), random.engine), n));
    }
    return groups;
}

/// Holds some groups' estimates to their definition, summed over that grid.
void check_against_grid(const group_vector& groups, std::initializer_list<std::size_t> indices, double mass, axis log_a,
                        axis logit_mu) {
    const std::vector<cj::estimate> rates = cj::shrunken_rates(groups, mass);
    const std::vector<population> grid = populations_on_grid(groups, log_a, logit_mu);
    for (const std::size_t index : indices) {
        const cj::estimate got = rates[index];
        const mixed_belief belief(grid, groups[index]);
        const double value = belief.average([](const auto& beta) { return mean(beta); });
        const double below = belief.average([&](const auto& beta) { return cdf(beta, got.lower); });
        const double above = belief.average([&](const auto& beta) { return survival(beta, got.upper); });
        CAPTURE(groups.size(), index, mass);
        const double tail = (1 - mass) / 2;
        CHECK_CLOSE(got.value, value, 1e-6);
        if (got.lower > 0) CHECK_CLOSE(below, tail, 1e-3);
        const bool is_stretched = got.upper == got.value;
        if (is_stretched)
            CHECK(above < tail);
        else
            CHECK_CLOSE(above, tail, 1e-3);
    }
}

} // namespace

TEST_CASE("The rates of a few groups are their integrals") {
    const axis any_concentration{-12, 36, 96};
    check_against_grid({group(3, 10)}, {0}, 0.95, any_concentration, {-12, 10, 1500});
    check_against_grid({group(10, 50), group(11, 50), group(9, 50), group(0, 0)}, {3}, 0.9, any_concentration,
                       {-7, 4, 2000});
    check_against_grid({group(41, 137), group(57, 252), group(29, 218), group(8, 172), group(1, 3)}, {3}, 0.999,
                       any_concentration, {-6, 4, 500});
}

TEST_CASE("The rates of many groups are their integrals") {
    check_against_grid(drawn_groups(400, {2.5, 7.3}, 5, 500), {0, 1, 2, 3}, 0.95, {1.5, 3.1, 24}, {-1.4, -0.8, 24});
    // So many trials that each group's evidence is taken whole.
    check_against_grid(drawn_groups(50, {2.5, 7.3}, 1e3, 1e12), {0, 1}, 0.95, {0.5, 4, 30}, {-2, 0, 30});
}

TEST_CASE("So are those of thousands, whose posterior is one narrow bell") {
    group_vector groups = drawn_groups(5000, {2.5, 7.3}, 20, 900);
    groups.insert(groups.begin(), {group(0, 0), group(7, 9), group(0, 900), group(880, 900)});
    check_against_grid(groups, {0, 1, 2, 3, 4}, 0.95, {2.1, 2.46, 16}, {-1.16, -0.98, 16});
    // With shapes below 1, a mixture's tail is far from that of the one Beta with its moments.
    groups = drawn_groups(5000, {0.12, 0.18}, 1, 900);
    groups.insert(groups.begin(), {group(0, 0), group(0, 1)});
    check_against_grid(groups, {0, 1}, 0.95, {-1.4, -1, 16}, {-0.58, -0.22, 16});
}

TEST_CASE("The rates of groups that hardly differ are their integrals") {
    check_against_grid(drawn_groups(30, {2.5e9, 7.3e9}, 100, 1000), {0}, 0.95, {2, 36, 68}, {-1.4, -0.8, 300});
}

TEST_CASE("So are those of groups whose rates pile up at 0") {
    group_vector groups = drawn_groups(300, {0.1, 0.7}, 5, 70);
    groups.push_back(group(0, 1));
    check_against_grid(groups, {groups.size() - 1}, 0.5, {-1.6, 1.2, 28}, {-2.9, -1.1, 28});
}

TEST_CASE("So are those of groups with few successes or none, most of which are interpolated") {
    group_vector groups;
    for (std::int64_t n = 1; n <= 60; ++n) groups.push_back(group(0, n));
    check_against_grid(groups, {0, 18, 40, 55}, 0.95, {-18, 32, 100}, {-27, 3, 150});
    groups.insert(groups.end(), 3, group(1, 60));
    check_against_grid(groups, {18, 40, 55, 60}, 0.95, {-12, 32, 88}, {-13, 1, 280});
}

TEST_CASE("So is that of a group that may or may not stand apart") {
    group_vector groups = drawn_groups(19, {1e9, 9e9}, 1000, 1000);
    groups.push_back(group(145, 1000));
    check_against_grid(groups, {0, 19}, 0.95, {2, 36, 68}, {-2.7, -1.7, 250});
    // Among so few, its two cases give the posterior of mu a shoulder.
    check_against_grid({group(62, 1913), group(58, 1913), group(52, 1913), group(59, 1913), group(97, 1912)}, {4}, 0.99,
                       {-2, 34, 72}, {-6, 0, 900});
}

TEST_CASE("Both peaks count when large groups agree and small ones do not") {
    group_vector groups(4, group(1000, 2000));
    for (int i = 0; i < 7; ++i) groups.insert(groups.end(), {group(0, 6), group(6, 6)});
    groups.push_back(group(1, 6));
    check_against_grid(groups, {groups.size() - 1}, 0.95, {-6, 36, 84}, {-2.5, 2.5, 600});
}

TEST_CASE("Either of two clusters may be the ordinary one") {
    group_vector groups(2, group(2000, 20'000));
    groups.insert(groups.end(), 2, group(6000, 20'000));
    groups.push_back(group(1, 5));
    check_against_grid(groups, {0, 4}, 0.95, {-6, 34, 80}, {-6, 3, 2500});
}

TEST_CASE("A group that stands apart keeps its rate") {
    const auto [usual, apart] = GENERATE(std::pair(100, 200), std::pair(1, 50), std::pair(950, 800));
    group_vector groups = drawn_groups(500, {usual * 1e6, (1000 - usual) * 1e6}, 1000, 1000);
    groups.push_back(group(apart, 1000));
    const cj::estimate rate = cj::shrunken_rates(groups).back();
    CHECK(std::abs(1000 * rate.value - apart) < 0.05 * std::abs(apart - usual));
    CHECK((1000 * rate.lower < apart && apart < 1000 * rate.upper));
}

TEST_CASE("Where the better groups get more trials, the small ones are not pulled up to them") {
    inputs random;
    group_vector groups;
    std::vector<double> truths;
    for (int i = 0; i < 300; ++i) {
        const double n = std::round(random.log_uniform(5, 5000));
        truths.push_back(0.2 + 0.02 * std::log(n / 100));
        const cj::binomial_distribution successes(std::llround(n), truths.back());
        groups.push_back(group(sample(successes, random.engine), successes.n()));
    }
    groups.emplace_back();
    const std::vector<cj::estimate> rates = cj::shrunken_rates(groups);
    int missed = 0;
    for (std::size_t i = 0; i < truths.size(); ++i)
        missed += truths[i] < rates[i].lower || truths[i] > rates[i].upper ? 1 : 0;
    CHECK(missed <= 15);
    CHECK(rates.back().value < 0.2); // A new group is like the smallest.
}

TEST_CASE("One huge group that stands apart makes no trend in size") {
    group_vector groups = drawn_groups(40, {1e9, 9e9}, 50, 500);
    groups.push_back(group(500'000, 1'000'000));
    check_against_grid(groups, {0}, 0.95, {2, 36, 68}, {-2.8, -1.6, 250});
}

TEST_CASE("A group with no trials changes nothing for the others") {
    group_vector groups = drawn_groups(200, {1, 400}, 1, 300);
    const std::vector<cj::estimate> without = cj::shrunken_rates(groups);
    groups.emplace_back();
    CHECK(std::equal(without.begin(), without.end(), cj::shrunken_rates(groups).begin()));
}

TEST_CASE("Groups of one trial say nothing of the concentration") {
    // So mu is Beta(1 + 3, 1 + 1), and an ordinary prior's share A / (1 + A) keeps its prior mean of 2/3. A loser's
    // mean is mu times that share. Under the wide Beta the share is 1 / (1 + sqrt(mu (1 - mu))).
    double if_apart = 0;
    constexpr int steps = 1000;
    for (int i = 0; i < steps; ++i) {
        const double mu = (i + 0.5) / steps;
        if_apart += 20 * std::pow(mu, 4) * (1 - mu) / (1 + std::sqrt(mu * (1 - mu))) / steps;
    }
    const auto rates = cj::shrunken_rates({group(1, 1), group(1, 1), group(1, 1), group(0, 1), group(0, 0)});
    CHECK_CLOSE(rates[3].value, (1 - apart_chance) * 4 / 9 + apart_chance * if_apart, 1e-6);
    CHECK_CLOSE(rates[4].value, 2.0 / 3, 1e-6);
}

TEST_CASE("Rates follow their groups, and mirror with them") {
    const group_vector groups = drawn_groups(30, {1, 4}, 1, 8);
    group_vector turned;
    for (std::size_t i = groups.size(); i > 0; --i)
        turned.push_back(group(groups[i - 1].failures(), groups[i - 1].total()));
    const auto rates = cj::shrunken_rates(groups);
    const auto mirrored = cj::shrunken_rates(turned);
    for (std::size_t i = 0; i < groups.size(); ++i) {
        CHECK_CLOSE(rates[i].value, 1 - mirrored[groups.size() - 1 - i].value, 1e-6);
        CHECK_CLOSE(rates[i].upper, 1 - mirrored[groups.size() - 1 - i].lower, 1e-4);
    }
}

TEST_CASE("Any counts have rates") {
    constexpr std::int64_t most = cj::count::max;
    const auto groups =
        GENERATE_COPY(group_vector{group(0, 0)}, group_vector(500, group(0, 10)), group_vector(3, group(most, most)),
                      group_vector{group(0, most), group(most, most), group(1, most), group(0, 0)},
                      group_vector(4, group(most / 3, most)),
                      group_vector{group(0, most), group(0, most), group(0, most), group(most - most / 99, most)},
                      group_vector{group(0, 1), group(0, most - 2), group(0, most - 1), group(0, most), group(0, 9)});
    for (const double mass : {0.0, 0.95, 1 - 1e-15}) {
        for (const auto& [value, lower, upper] : cj::shrunken_rates(groups, mass))
            CHECK((0 <= lower && lower <= value && value <= upper && upper <= 1));
    }
}

TEST_CASE("Groups whose sizes nearly tie do not spoil the interpolation of the others") {
    group_vector groups;
    for (std::int64_t n = 1; n <= 30; ++n) groups.push_back(group(0, n));
    for (std::int64_t n = 0; n < 4; ++n) groups.push_back(group(0, 100'000 + n));
    check_against_grid(groups, {11, 27}, 0.95, {-18, 36, 108}, {-34, 3, 150});
}

TEST_CASE("Huge groups keep their own rates") {
    const group_vector groups{group(100'000'000'000'000, 1'000'000'000'000'000), group(7, 1'000'000'000'000'000),
                              group(300'000'000'000'000, 1'000'000'000'000'000)};
    const cj::estimate rate = cj::shrunken_rates(groups)[0];
    CHECK_CLOSE(rate.value, 0.1, 1e-12);
    CHECK_CLOSE(rate.upper - rate.lower, 2 * 1.959964 * std::sqrt(0.09 / 1e15), 1e-4);
}

TEST_CASE("Shrunken rates at the edges") {
    CHECK(cj::shrunken_rates(group_vector{}).empty());
    const cj::estimate everything = cj::shrunken_rates({group(3, 10)}, 1)[0];
    CHECK((everything.lower == 0 && everything.upper == 1));
    CHECK_REFUSED("shrunken_rates: mass must lie in [0, 1], but is 95", cj::shrunken_rates({group(3, 10)}, 95));
}
