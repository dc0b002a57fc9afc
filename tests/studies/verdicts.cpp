// How often a winner is named among equal arms, and how soon a true one is.
#include "support/experiments.hpp"

#include <conjugate/inference/compare.hpp>

#include <cstdio>

namespace cj = conjugate;

namespace {

constexpr int experiments = 20'000;
constexpr double most_named = 0.055; // 5%, and three standard errors of the simulation
bool all_hold = true;

void equal_arms(const char* name, const std::vector<period>& periods, rows kept = rows::added_up) {
    const double at_one = share_named(periods, cj::looks::one, experiments, kept);
    const double at_any = share_named(periods, cj::looks::any, experiments / 4, kept);
    std::printf("| %s | %.1f%% | %.1f%% of %zu looks |\n", name, 100 * at_one, 100 * at_any, periods.size());
    all_hold = all_hold && at_one <= most_named && at_any <= most_named;
}

void equal_arms(const char* name, std::int64_t users, const std::vector<double>& shares, double rate) {
    constexpr double growth = 0.02;
    equal_arms(name, growing({users, shares, std::vector(shares.size(), rate)}, growth));
}

/// The split follows the results, as it does in a bandit.
void thompson_sampling() {
    constexpr int runs = 2000;
    constexpr int users = 2000;
    const cj::beta_distribution<> prior(1, 1);
    std::mt19937_64 engine(17); // NOLINT(cert-msc*)
    int at_one = 0;
    int at_any = 0;
    for (int run = 0; run < runs; ++run) {
        arm_trials arms(2);
        bool was_named = false;
        for (int user = 0; user < users; ++user) {
            const std::size_t played =
                cj::thompson_draw({posterior(prior, arms[0]), posterior(prior, arms[1])}, engine);
            arms[played].observe(sample(cj::bernoulli_distribution(0.3), engine));
            was_named = was_named || clear_winner(arms, cj::looks::any);
        }
        at_one += clear_winner(arms, cj::looks::one) ? 1 : 0;
        at_any += was_named ? 1 : 0;
    }
    std::printf("| 0.3, split by Thompson sampling | %.1f%% | %.1f%% of %d looks |\n", 100.0 * at_one / runs,
                100.0 * at_any / runs, users);
}

void true_lift(double rate, double lift) {
    constexpr int days = 30;
    const std::int64_t planned = cj::trials_to_detect(rate, lift);
    const auto over_days = [&](double times_planned) {
        const std::int64_t users = std::llround(2 * times_planned * static_cast<double>(planned) / days);
        return std::vector<period>(days, {users, {0.5, 0.5}, {rate, rate * (1 + lift)}});
    };
    std::printf("| %g | %g%% | %lld | %.0f%% | %.0f%% | %.0f%% |\n", rate, 100 * lift, static_cast<long long>(planned),
                100 * share_named(over_days(1), cj::looks::one, experiments),
                100 * share_named(over_days(2), cj::looks::any, experiments / 4),
                100 * share_named(over_days(2.5), cj::looks::any, experiments / 4));
}

} // namespace

int main() {
    std::printf("| Equal arms | Named at one look | Named at any |\n|---|---|---|\n");
    equal_arms("0.1, split evenly, to 1e9 users", 1'000'000'000, {0.5, 0.5}, 0.1);
    equal_arms("0.5, split 90 to 10, to 1e6 users", 1'000'000, {0.9, 0.1}, 0.5);
    equal_arms("0.001, split 9999 to 1, to 1e9 users", 1'000'000'000, {0.9999, 0.0001}, 0.001);
    equal_arms("0.99, split 99 to 1, to 1e4 users", 10'000, {0.99, 0.01}, 0.99);
    equal_arms("0.05, in 3 arms split 900, 99 and 1, to 1e7 users", 10'000'000, {0.9, 0.099, 0.001}, 0.05);
    equal_arms("0.05, in 10 even arms, to 1e6 users", 1'000'000, std::vector(10, 0.1), 0.05);
    std::vector<period> ramp;
    for (int day = 0; day < 28; ++day) {
        const double share = 0.01 + 0.02 * day;
        ramp.push_back({5000, {1 - share, share}, std::vector(2, 0.02 + 0.001 * day)});
    }
    equal_arms("the rate and the split rise daily, with the days as strata", ramp, rows::as_strata);
    const bool held = all_hold; // The last rows break an assumption.
    equal_arms("the same, with the days added up", ramp);
    thompson_sampling();

    std::printf("\n| Rate | Lift | Planned | Found at one look | At daily looks, by twice that | By 2.5 times |\n"
                "|---|---|---|---|---|---|\n");
    true_lift(0.5, 0.002);
    true_lift(0.5, 0.01);
    true_lift(0.1, 0.1);
    true_lift(0.001, 0.5);
    true_lift(0.2, 1);
    true_lift(0.01, 9);
    return held ? 0 : 1;
}
