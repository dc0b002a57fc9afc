// The chance that more trials settle which of two arms is the better.
//
// If i future successes of A against j of B make A the winner, so do more for A or fewer for B. So the winning pairs
// have a monotone boundary, which is walked once. Each step changes P(B > A) by a closed form; see stepwise.hpp.
#pragma once

#include <conjugate/detail/compare/two_arms.hpp>
#include <conjugate/detail/densities/beta_binomial_law.hpp>

namespace conjugate::detail {

/// An arm with some trials to come. Its future successes are beta-binomial.
class future_arm {
public:
    CONJUGATE_ON_DEMAND future_arm(const beta_density<double>& now, std::int64_t more_trials)
        : masses_{more_trials, now.a, now.b}, most_(more_trials) {
        const std::optional<std::int64_t> peak = masses_.peak();
        if (!peak) return;
        constexpr double negligible_mass = 1e-15; // of all that is left out
        const double least_log_mass = log(negligible_mass / (to<double>(more_trials) + 1));
        const auto matters = [&](std::int64_t k) { return masses_.log_mass(k) > least_log_mass; };
        fewest_ = least_passing<std::int64_t>(0, *peak, *peak, matters);
        most_ = least_passing<std::int64_t>(*peak, most_, *peak, [&](std::int64_t k) { return !matters(k + 1); });
    }

    /// The ends of the plausible numbers of successes.
    [[nodiscard]] std::int64_t fewest() const { return fewest_; }
    [[nodiscard]] std::int64_t most() const { return most_; }

    CONJUGATE_ON_DEMAND [[nodiscard]] double chance_of(std::int64_t successes) const {
        return exp(masses_.log_mass(successes));
    }

    /// The arm after those successes, and after failures in all the other trials but `undecided`.
    [[nodiscard]] beta_density<double> after(std::int64_t successes, std::int64_t undecided = 0) const {
        return {masses_.alpha + to<double>(successes), masses_.beta + to<double>(masses_.n - successes - undecided)};
    }

private:
    beta_binomial_masses<double> masses_;
    std::int64_t fewest_ = 0;
    std::int64_t most_;
};

/// How much likelier `arm` is to beat `rival` after one more success than after one more failure.
CONJUGATE_ON_DEMAND inline double swing_of_one_trial(const beta_density<double>& arm,
                                                     const beta_density<double>& rival) {
    return exp(log_overlap(arm, rival) + log(1 / arm.a + 1 / arm.b));
}

/// P(B > A) after some future successes of each, kept up to date as those rise.
class running_chance {
public:
    CONJUGATE_ON_DEMAND running_chance(const future_arm& a, const future_arm& b)
        : a_(a), b_(b), of_a_(a.fewest()), of_b_(b.fewest()) {
        integrate_afresh();
    }

    [[nodiscard]] double value() const { return chance_; }

    CONJUGATE_ON_DEMAND void add_success_of_a() {
        constexpr double most_cancellation = 1000; // once the chance has fallen this far, its rounding errors show
        chance_ -= swing_of_one_trial(a_.after(of_a_, 1), b_.after(of_b_));
        ++of_a_;
        if (most_cancellation * chance_ < highest_) integrate_afresh();
    }

    CONJUGATE_ON_DEMAND void add_success_of_b() {
        chance_ += swing_of_one_trial(b_.after(of_b_, 1), a_.after(of_a_));
        ++of_b_;
        highest_ = larger(highest_, chance_);
    }

private:
    CONJUGATE_ON_DEMAND void integrate_afresh() {
        highest_ = chance_ = chance_above(b_.after(of_b_), a_.after(of_a_), 0);
    }

    future_arm a_;
    future_arm b_;
    std::int64_t of_a_;
    std::int64_t of_b_;
    double chance_ = 0;
    double highest_ = 0; // since the last integral
};

/// The chance that P(B > A) ends no higher than `error_limit`.
CONJUGATE_ON_DEMAND inline double chance_of_win(const future_arm& a, const future_arm& b, double error_limit) {
    running_chance reversal(a, b);
    const std::int64_t spread_of_b = b.most() - b.fewest();
    std::int64_t beaten = 0; // how many of B's plausible outcomes lose to this one of A
    compensated<double> chance_beaten;
    compensated<double> win;
    for (std::int64_t i = 0; i <= a.most() - a.fewest(); ++i) {
        if (i > 0 && beaten <= spread_of_b) reversal.add_success_of_a();
        for (; beaten <= spread_of_b && reversal.value() <= error_limit; ++beaten) {
            chance_beaten += b.chance_of(b.fewest() + beaten);
            if (beaten < spread_of_b) reversal.add_success_of_b();
        }
        if (beaten > 0) win += a.chance_of(a.fewest() + i) * chance_beaten.value();
    }
    return win.value();
}

CONJUGATE_ON_DEMAND inline double chance_of_decision(const future_arm& a, const future_arm& b, double confidence) {
    if (2 * confidence <= 1) return 1;
    if (confidence == 1) return 0;
    // Small counts can give exactly a round confidence, such as 19/20. Rounding must not decide whether that counts.
    constexpr double tie_margin = 1e-10;
    const double error_limit = (1 - confidence) * (1 + tie_margin);
    return smaller(chance_of_win(a, b, error_limit) + chance_of_win(b, a, error_limit), 1.0);
}

} // namespace conjugate::detail
