// Verdicts and plans, beside the sums of lgamma calls and the bootstrap that their users would write.
#include "harness.hpp"
#include "support/score_sources.hpp"

#include <conjugate/inference/verdict.hpp>

namespace {

using arm_trials = std::vector<cj::trials>;
constexpr const char* table = "Decisions";
constexpr const char* by_hand = "lgamma sum";

cj::trials of(std::int64_t s, std::int64_t n) { return {cj::successes(s), cj::out_of(n)}; }
double log_choose(double n, double k) { return std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1); }

/// Fisher's one-sided p-value for two arms of n trials, to where its terms stop mattering.
double summed_tail(double own, double rival, double n) {
    const double log_all = log_choose(2 * n, own + rival);
    double sum = 0;
    for (int moved = 0; moved <= rival; ++moved) {
        const double term = std::exp(log_choose(n, own + moved) + log_choose(n, rival - moved) - log_all);
        sum += term;
        if (term < 1e-14 * sum) break;
    }
    return sum;
}

void add_pair(const std::string& name, std::int64_t own, std::int64_t rival, std::int64_t n) {
    const auto& arms = kept(arm_trials{of(own, n), of(rival, n)});
    for (const cj::looks plan : {cj::looks::one, cj::looks::any})
        workload(table, (plan == cj::looks::one ? "clear_winner at one look, " : "clear_winner at any look, ") + name,
                 1, by_hand)
            .loop("conjugate", [&arms, plan](std::size_t) { return clear_winner(arms, plan) ? 1.0 : 0.0; })
            .loop(by_hand, [=](std::size_t) { return summed_tail(double(own), double(rival), double(n)); });
}

void add_alone(const char* name, const std::function<double()>& call) {
    workload(table, name, 1, "conjugate").loop("conjugate", [call](std::size_t) { return call(); });
}

/// The lower end of the difference of the means, from 2000 resamples.
double bootstrapped(const std::array<std::vector<double>, 2>& arms) {
    constexpr std::size_t resamples = 2000;
    std::mt19937_64 engine(1); // NOLINT(cert-msc*)
    const auto resampled_mean = [&](const std::vector<double>& amounts) {
        std::uniform_int_distribution<std::size_t> any(0, amounts.size() - 1);
        double sum = 0;
        for (std::size_t i = 0; i < amounts.size(); ++i) sum += amounts[any(engine)];
        return sum / double(amounts.size());
    };
    std::vector<double> differences(resamples);
    for (double& each : differences) each = resampled_mean(arms[1]) - resampled_mean(arms[0]);
    std::ranges::sort(differences);
    return differences[resamples / 40];
}

void add_amounts(const std::string& name, double sigma) {
    std::mt19937_64 engine(1); // NOLINT(cert-msc*)
    std::array<std::vector<double>, 2> drawn;
    for (const std::size_t arm : {0U, 1U}) {
        boost::random::normal_distribution<> log_amount(0.2 * double(arm), sigma);
        for (int i = 0; i < 20'000; ++i) drawn[arm].push_back(std::exp(log_amount(engine)));
    }
    const auto& amounts = kept(drawn);
    workload(table, "filling score_counts, clear_winner and contrast_of, 2 x 20,000 amounts, " + name, 1, "bootstrap")
        .loop("conjugate",
              [&](std::size_t) {
                  std::vector<cj::score_counts> arms(2);
                  for (const std::size_t arm : {0U, 1U})
                      for (const double amount : amounts[arm]) arms[arm].observe(amount);
                  return double(clear_winner(arms, cj::looks::any).value_or(0)) +
                         contrast_of(arms, 1, 0).difference.lower;
              })
        .loop("bootstrap", [&](std::size_t) { return bootstrapped(amounts); });
}

void add_stars() {
    std::mt19937_64 engine(1); // NOLINT(cert-msc*)
    const auto& arms =
        kept(std::vector{stars_of_quality(0).draw(500, engine), stars_of_quality(0.1).draw(500, engine)});
    const auto& days = kept(std::vector(28, arms));
    add_alone("mean, of five stars", [&] { return mean(arms[0]); });
    add_alone("clear_winner, stars", [&] { return clear_winner(arms, cj::looks::any) ? 1.0 : 0.0; });
    add_alone("clear_winner, stars in 28 strata", [&] { return clear_winner(days, cj::looks::any) ? 1.0 : 0.0; });
    add_alone("contrast_of, stars", [&] { return contrast_of(arms, 1, 0).difference.lower; });
    add_alone("arm_means, stars", [&] { return arm_means(arms)[0].lower; });
    add_alone("arm_posteriors, stars", [&] { return mean(arm_posteriors(arms)[0]); });
    add_alone("trials_to_detect, stars", [&] { return double(trials_to_detect(arms[0], 0.02)); });
}

} // namespace

void add_verdict_workloads() {
    add_pair("151 against 120 of 1000", 151, 120, 1000);
    add_pair("20,400 against 20,034 of 45,000", 20'400, 20'034, 45'000);
    const auto& days = kept(std::vector(28, arm_trials{of(64, 500), of(60, 500)}));
    add_alone("clear_winner, 28 strata", [&] { return clear_winner(days, cj::looks::one) ? 1.0 : 0.0; });
    add_alone("standardised_trials, 28 strata", [&] { return double(cj::standardised_trials(days)[0].total()); });
    add_alone("arms_above, 28 strata", [&] { return double(arms_above(days, 1, cj::looks::one).size()); });
    add_alone("contrast_of, 28 strata", [&] { return contrast_of(days, 1, 0).difference.lower; });
    add_alone("comparable_share, 28 strata", [&] { return comparable_share(days); });
    add_alone("split_p_value, 28 strata", [&] { return split_p_value(days); });
    add_alone("split_p_value, of a plan", [] { return cj::split_p_value({9050, 950}, {90, 10}); });
    add_alone("anytime_interval", [&] { return anytime_interval(days[0][0]).upper; });
    add_alone("trials_to_detect, a lift of 10% on 0.5", [] { return double(cj::trials_to_detect(0.5, 0.1)); });
    add_stars();
    add_amounts("sigma 1", 1);
    add_amounts("sigma 2", 2);
}
