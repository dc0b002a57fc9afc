// Verdicts and plans, beside the sums of lgamma calls that their users would write.
#include "harness.hpp"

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

} // namespace

void add_verdict_workloads() {
    add_pair("151 against 120 of 1000", 151, 120, 1000);
    add_pair("20,400 against 20,034 of 45,000", 20'400, 20'034, 45'000);
    const auto& days = kept(std::vector(28, arm_trials{of(64, 500), of(60, 500)}));
    add_alone("clear_winner, 28 strata", [&] { return clear_winner(days, cj::looks::one) ? 1.0 : 0.0; });
    add_alone("standardised_trials, 28 strata", [&] { return double(cj::standardised_trials(days)[0].total()); });
    add_alone("anytime_interval", [&] { return anytime_interval(days[0][0]).upper; });
    add_alone("trials_to_detect, a lift of 10% on 0.5", [] { return double(cj::trials_to_detect(0.5, 0.1)); });
}
