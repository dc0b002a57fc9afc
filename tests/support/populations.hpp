// The definition of shrunken rates, summed over a plain grid.
#pragma once

#include <conjugate/inference/evidence.hpp>
#include <conjugate/inference/posterior.hpp>

namespace cj = conjugate;

struct axis {
    double first;
    double last;
    int steps;

    [[nodiscard]] double at(int step) const { return first + (last - first) * step / steps; }
};

inline constexpr double apart_chance = 0.005;

/// The two Betas that a rate may be drawn from.
struct population {
    cj::beta_distribution<> ordinary;
    cj::beta_distribution<> apart;
    double log_weight = 0;

    [[nodiscard]] double log_joint(const cj::trials& counts, bool is_apart) const {
        return std::log(is_apart ? apart_chance : 1 - apart_chance) +
               log_sequence_evidence(is_apart ? apart : ordinary, counts);
    }

    [[nodiscard]] double log_evidence(const cj::trials& counts) const {
        const double first = log_joint(counts, false);
        const double second = log_joint(counts, true);
        return std::max(first, second) + std::log1p(std::exp(-std::abs(first - second)));
    }
};

/// The posterior on a plain grid of log A and logit mu. The heaviest has a log-weight of 0.
inline std::vector<population> populations_on_grid(const std::vector<cj::trials>& groups, axis log_a, axis logit_mu) {
    std::vector<population> grid;
    double top = -HUGE_VAL;
    for (int i = 0; i <= log_a.steps; ++i) {
        for (int j = 0; j <= logit_mu.steps; ++j) {
            const double a = std::exp(log_a.at(i));
            const double mu = 1 / (1 + std::exp(-logit_mu.at(j)));
            const double wide = 1 / std::sqrt(mu * (1 - mu));
            population each{{mu * a, (1 - mu) * a}, {mu * wide, (1 - mu) * wide}};
            each.log_weight = std::log(mu * (1 - mu) * a / std::pow(1 + a, 1.5));
            for (const cj::trials& counts : groups) each.log_weight += each.log_evidence(counts);
            grid.push_back(each);
            top = std::max(top, each.log_weight);
        }
    }
    for (population& each : grid) each.log_weight -= top;
    return grid;
}

/// A group's posterior: its two Betas under each population of the grid.
class mixed_belief {
public:
    mixed_belief(const std::vector<population>& grid, const cj::trials& counts) {
        for (const population& each : grid) {
            if (each.log_weight < -30) continue;
            const double log_rest = each.log_weight - each.log_evidence(counts);
            for (const bool is_apart : {false, true})
                parts_.emplace_back(std::exp(log_rest + each.log_joint(counts, is_apart)),
                                    posterior(is_apart ? each.apart : each.ordinary, counts));
        }
    }

    template <class Function> [[nodiscard]] double average(Function of_beta) const {
        double total = 0;
        double sum = 0;
        for (const auto& [weight, beta] : parts_) {
            total += weight;
            sum += weight * of_beta(beta);
        }
        return sum / total;
    }

private:
    std::vector<std::pair<double, cj::beta_distribution<>>> parts_;
};
