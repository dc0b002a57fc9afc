// For experiments on scores, and within strata: how often the verdict is wrong, and how often the intervals hold.
#include "support/score_sources.hpp"

#include <conjugate/inference/verdict.hpp>

#include <cstdio>

namespace cj = conjugate;

namespace {

using arm_scores = std::vector<cj::score_counts>;

constexpr int runs = 1000;
constexpr double most_named = 0.07; // 5%, and three standard errors
std::mt19937_64 engine(21);         // NOLINT(cert-msc*)
bool all_hold = true;

bool holds(const cj::estimate& found, double truth) { return found.lower <= truth && truth <= found.upper; }

/// Prints and returns the share of the runs in which something happens.
double print_share(const std::function<bool()>& happens) {
    int count = 0;
    for (int run = 0; run < runs; ++run) count += happens() ? 1 : 0;
    std::printf(" %.1f%% |", 100.0 * count / runs);
    return 1.0 * count / runs;
}

/// The first winner, of looks that share the observations evenly.
std::optional<std::size_t> winner(const score_source& first, int first_size, const score_source& second,
                                  int second_size, int looks) {
    arm_scores arms(2);
    for (int look = 0; look < looks; ++look) {
        arms[0] += first.draw(first_size / looks, engine);
        arms[1] += second.draw(second_size / looks, engine);
        if (const auto found = clear_winner(arms, looks == 1 ? cj::looks::one : cj::looks::any)) return found;
    }
    return std::nullopt;
}

void equal_means(const std::string& name, const score_source& first, const score_source& second) {
    std::printf("| %s |", name.c_str());
    for (const auto& design : {std::array{20, 20, 1}, {2000, 2000, 1}, {1800, 200, 1}, {1800, 200, 20}})
        all_hold &= print_share([&] { return winner(first, design[0], second, design[1], design[2]).has_value(); }) <=
                    most_named;
    for (const int size : {20, 2000}) {
        const auto arms = [&] { return arm_scores{first.draw(size, engine), second.draw(size, engine)}; };
        print_share([&] { return holds(arm_means(arms())[1], second.mean); });
    }
    std::printf("\n");
}

void true_lead(const char* name, const score_source& worse, const score_source& better) {
    constexpr int pilot_size = 200'000;
    constexpr int looks = 20;
    const double lift = better.mean / worse.mean - 1;
    const auto size = static_cast<int>(trials_to_detect(worse.draw(pilot_size, engine), lift));
    std::printf("| %s | %d |", name, size);
    print_share([&] { return winner(worse, size, better, size, 1) == 1U; });
    print_share([&] { return winner(worse, 5 * size / 2, better, 5 * size / 2, looks) == 1U; });
    std::printf("\n");
}

/// Ten days of 400 visitors, on which the second arm's share rises from 2% to 70%, and the level rises too.
/// `on_day` gives each arm's data, from the day, the number of visitors and the lift.
template <class Draw> void ramp(const char* name, Draw on_day) {
    const auto days = [&](double lift) {
        std::vector<std::vector<decltype(on_day(0, 0, 0))>> all(10);
        for (int day = 0; day < 10; ++day)
            all[static_cast<std::size_t>(day)] = {on_day(day, 392 - 30 * day, 0), on_day(day, 8 + 30 * day, lift)};
        return all;
    };
    std::printf("| %s |", name);
    print_share([&] {
        auto all = days(0);
        for (std::size_t day = 1; day < all.size(); ++day)
            for (const std::size_t arm : {0U, 1U}) all[0][arm] += all[day][arm];
        return clear_winner(all[0], cj::looks::one).has_value();
    });
    all_hold &= print_share([&] { return clear_winner(days(0), cj::looks::one).has_value(); }) <= most_named;
    constexpr double lift = 0.3;
    all_hold &= print_share([&] { return holds(contrast_of(days(lift), 1, 0).lift.value(), lift); }) >= 1 - most_named;
    std::printf("\n");
}

} // namespace

int main() {
    std::printf("| Equal means | Named: 20 and 20 | 2000 and 2000 | 1800 and 200 | The same, in 20 looks | "
                "Mean held: 20 | 2000 |\n|---|---|---|---|---|---|---|\n");
    for (const score_source& each :
         {stars_of_quality(0), star_source("stars, 97% of them 5", {2, 0.2, 0.3, 0.5, 97}),
          revenue_source("all spend, σ = 1", 1, 1), revenue_source("5% spend, σ = 1", 0.05, 1),
          revenue_source("5% spend, σ = 2", 0.05, 2)})
        equal_means(each.name, each, each);
    equal_means("all spend, σ = 1 against σ = 2", revenue_source("", 1, 1, std::exp(1.5)), revenue_source("", 1, 2));

    std::printf(
        "\n| A true lead | Planned | Found at one look | In 20 looks, by 2.5 times that |\n|---|---|---|---|\n");
    true_lead("stars, 4.2 against 4.0", stars_of_quality(0), stars_of_quality(0.13));
    true_lead("stars, 4.7 against 4.0", stars_of_quality(0), stars_of_quality(0.8));
    true_lead("5% spend, σ = 1, against 7.5%", revenue_source("", 0.05, 1), revenue_source("", 0.075, 1));
    true_lead("5% spend, σ = 1, and then 50% more", revenue_source("", 0.05, 1), revenue_source("", 0.05, 1, 1.5));

    std::printf("\n| The split and the level rise | Equal arms named, added up | Within days | A lift of 30%% held |\n"
                "|---|---|---|---|\n");
    ramp("a rate from 2% to 56%", [](int day, int visitors, double lift) {
        const double rate = (0.02 + 0.06 * day) * (1 + lift);
        return cj::trials{cj::successes(boost::random::binomial_distribution<>(visitors, rate)(engine)),
                          cj::out_of(visitors)};
    });
    ramp("20% spend, σ = 1", [](int day, int visitors, double lift) {
        return revenue_source("", 0.2, 1, (1 + 0.3 * day) * (1 + lift)).draw(visitors, engine);
    });
    return all_hold ? 0 : 1;
}
