// Simulated experiments, to count how often a winner is named.
#pragma once

#include <conjugate/inference/posterior.hpp>
#include <conjugate/inference/verdict.hpp>
#include <conjugate/random/sample.hpp>

#include <random>

using arm_trials = std::vector<conjugate::trials>;

inline conjugate::trials of(std::int64_t s, std::int64_t n) { return {conjugate::successes(s), conjugate::out_of(n)}; }

/// What happens between two looks.
struct period {
    std::int64_t users;
    std::vector<double> shares; ///< Each user goes to an arm at random, with these chances.
    std::vector<double> rates;
};

inline arm_trials simulate(const period& day, std::mt19937_64& engine) {
    const conjugate::counts users = sample(conjugate::multinomial_distribution(day.users, day.shares), engine);
    arm_trials arms;
    for (std::size_t i = 0; i < day.rates.size(); ++i)
        arms.emplace_back(
            conjugate::successes(sample(conjugate::binomial_distribution(users[i], day.rates[i]), engine)),
            conjugate::out_of(users[i]));
    return arms;
}

/// Periods that each add a share of the users so far, and at least one user, until there are that many.
inline std::vector<period> growing(const period& whole, double growth) {
    std::vector<period> periods;
    for (std::int64_t so_far = 0; so_far < whole.users; so_far += periods.back().users)
        periods.push_back({1 + std::llround(growth * static_cast<double>(so_far)), whole.shares, whole.rates});
    return periods;
}

enum class rows { added_up, as_strata };

/// The share of experiments that name a winner: after the last period, or under looks::any, after any of them.
inline double share_named(const std::vector<period>& periods, conjugate::looks plan, int experiments,
                          rows kept = rows::added_up) {
    std::mt19937_64 engine(17); // NOLINT(cert-msc*)
    int named = 0;
    for (int experiment = 0; experiment < experiments; ++experiment) {
        std::vector<arm_trials> strata;
        for (const period& day : periods) {
            const arm_trials more = simulate(day, engine);
            if (strata.empty() || kept == rows::as_strata) strata.emplace_back(more.size());
            for (std::size_t i = 0; i < more.size(); ++i) strata.back()[i] += more[i];
            const bool is_look = plan == conjugate::looks::any || &day == &periods.back();
            if (!is_look || !clear_winner(strata, plan)) continue;
            ++named;
            break;
        }
    }
    return static_cast<double>(named) / experiments;
}
