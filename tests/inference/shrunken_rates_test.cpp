#include "support/checks.hpp"

#include <conjugate/inference/evidence.hpp>
#include <conjugate/inference/posterior.hpp>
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

struct axis {
    double first;
    double last;
    int steps;

    [[nodiscard]] double at(int step) const { return first + (last - first) * step / steps; }
};

/// Holds a group's estimate to its definition, summed over a plain grid of log A and logit mu.
void check_against_grid(const group_vector& groups, std::size_t index, double mass, axis log_a, axis logit_mu) {
    const cj::estimate got = cj::shrunken_rates(groups, mass)[index];
    std::vector<std::pair<double, cj::beta_distribution<>>> priors;
    double top = -inf;
    for (int i = 0; i <= log_a.steps; ++i) {
        for (int j = 0; j <= logit_mu.steps; ++j) {
            const double a = std::exp(log_a.at(i));
            const double mu = 1 / (1 + std::exp(-logit_mu.at(j)));
            const cj::beta_distribution prior(mu * a, (1 - mu) * a);
            double log_weight = std::log(mu * (1 - mu) * a / std::pow(1 + a, 1.5));
            for (const cj::trials& each : groups) log_weight += log_sequence_evidence(prior, each);
            priors.emplace_back(log_weight, prior);
            top = std::max(top, log_weight);
        }
    }
    double total = 0;
    double value = 0;
    double below = 0;
    double above = 0;
    for (const auto& [log_weight, prior] : priors) {
        const double weight = std::exp(log_weight - top);
        if (weight < 1e-12) continue;
        const auto belief = posterior(prior, groups[index]);
        total += weight;
        value += weight * mean(belief);
        below += weight * cdf(belief, got.lower);
        above += weight * survival(belief, got.upper);
    }
    CAPTURE(groups.size(), index, mass);
    CHECK_CLOSE(got.value, value / total, 1e-6);
    CHECK_CLOSE(below / total, (1 - mass) / 2, 1e-3);
    const bool is_stretched = got.upper == got.value;
    if (!is_stretched) CHECK_CLOSE(above / total, (1 - mass) / 2, 1e-3);
}

} // namespace

TEST_CASE("The rates of a few groups are their integrals") {
    const axis any_concentration{-12, 36, 96};
    check_against_grid({group(3, 10)}, 0, 0.95, any_concentration, {-12, 10, 1500});
    check_against_grid({group(10, 50), group(11, 50), group(9, 50), group(0, 0)}, 3, 0.9, any_concentration,
                       {-7, 4, 2000});
    check_against_grid({group(41, 137), group(57, 252), group(29, 218), group(8, 172), group(1, 3)}, 3, 0.999,
                       any_concentration, {-6, 4, 500});
}

TEST_CASE("The rates of many groups are their integrals") {
    const group_vector groups = drawn_groups(400, {2.5, 7.3}, 5, 500);
    for (const std::size_t index : {0U, 1U}) check_against_grid(groups, index, 0.95, {1.5, 3.1, 24}, {-1.4, -0.8, 24});
    // So many trials that each group's evidence is taken whole.
    check_against_grid(drawn_groups(50, {2.5, 7.3}, 1e3, 1e12), 0, 0.95, {0.5, 4, 30}, {-2, 0, 30});
}

TEST_CASE("The rates of groups that hardly differ are their integrals") {
    check_against_grid(drawn_groups(30, {2.5e9, 7.3e9}, 100, 1000), 0, 0.95, {2, 36, 68}, {-1.4, -0.8, 300});
}

TEST_CASE("So are those of groups whose rates pile up at 0") {
    group_vector groups = drawn_groups(300, {0.1, 0.7}, 5, 70);
    groups.push_back(group(0, 1));
    check_against_grid(groups, groups.size() - 1, 0.5, {-1.6, 1.2, 28}, {-2.9, -1.1, 28});
}

TEST_CASE("Both peaks count when large groups agree and small ones do not") {
    group_vector groups(4, group(1000, 2000));
    for (int i = 0; i < 7; ++i) groups.insert(groups.end(), {group(0, 6), group(6, 6)});
    groups.push_back(group(1, 6));
    check_against_grid(groups, groups.size() - 1, 0.95, {-6, 36, 168}, {-2.5, 2.5, 1000});
}

TEST_CASE("Groups of one trial say nothing of the concentration") {
    // So mu is Beta(1 + 3, 1 + 1), and the prior's share A / (1 + A) keeps its prior mean of 2/3.
    const auto rates = cj::shrunken_rates({group(1, 1), group(1, 1), group(1, 1), group(0, 1), group(0, 0)});
    CHECK_CLOSE(rates[0].value, 1.0 / 3 + 4.0 / 9, 1e-6);
    CHECK_CLOSE(rates[3].value, 4.0 / 9, 1e-6);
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
                      group_vector(4, group(most / 3, most)));
    for (const double mass : {0.0, 0.95, 1 - 1e-15}) {
        for (const auto& [value, lower, upper] : cj::shrunken_rates(groups, mass))
            CHECK((0 <= lower && lower <= value && value <= upper && upper <= 1));
    }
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
