// The Dirichlet-multinomial likelihood of a table as a function of the concentration A = sum(alpha) alone, with the
// mean at its best for each A. For a fixed A the likelihood is concave, and its Hessian diagonal.
#pragma once

#include <conjugate/detail/support/tally.hpp>
#include <conjugate/detail/densities/information.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

using grouped_counts = std::vector<frequency_class>;

/// Sums over the counts c, and over i < c, of r = alpha / (alpha + i).
template <class Real> struct rising_sums {
    Real pull = 0;      ///< of r: the derivative in log alpha of the log rising factorials
    Real deficit = 0;   ///< of 1 - r, which is what is left of the pull's information once alpha dwarfs c
    Real curvature = 0; ///< of r^2, to three digits, which is enough for a Newton step

    rising_sums() = default;

    rising_sums(const grouped_counts& groups, const Real& alpha) {
        rising_sums run; // over i < reached
        std::int64_t reached = 0;
        for (const auto& [value, times] : groups) {
            for (; reached < value && (reached < 16 || value - reached < 16); ++reached)
                run.add_term(alpha, to<Real>(reached));
            if (reached < value) run.add_stretch(alpha, to<Real>(reached), to<Real>(value - reached));
            reached = value;
            pull += to<Real>(times) * run.pull;
            deficit += to<Real>(times) * run.deficit;
            curvature += to<Real>(times) * run.curvature;
        }
    }

private:
    void add_term(const Real& alpha, const Real& i) {
        const Real inverse = 1 / (alpha + i);
        pull += alpha * inverse;
        deficit += i * inverse;
        curvature += alpha * inverse * alpha * inverse;
    }

    /// The terms from `start` on, by digamma(x + length) - digamma(x) = log(1 + length / x) + e(x) - e(x + length).
    void add_stretch(const Real& alpha, const Real& start, const Real& length) {
        const Real x = alpha + start;
        const Real growth = log_one_plus<Real>(length / x);
        const Real drop = digamma_gap_drop(alpha, x, length);
        pull += alpha * growth + drop;
        deficit += start * growth - minus_deviance<Real>(x, {x + length, 1, -length}).value - drop;
        curvature += alpha / (x - 0.5) * alpha / (x + length - 0.5) * length;
    }
};

template <class Real> class concentration_profile {
public:
    /// `shares` is a first guess at the mean.
    concentration_profile(const std::vector<grouped_counts>& columns, const grouped_counts& totals,
                          const std::vector<double>& shares)
        : columns_(columns), totals_(totals), shares_(to_vector<Real>(shares)), sums_(columns.size()) {}

    /// The best mean at the last concentration tried.
    [[nodiscard]] const std::vector<Real>& shares() const { return shares_; }

    /// The derivative of the profile log-likelihood in log A.
    double slope(double log_concentration) {
        const Real total = exp(Real(log_concentration));
        Real correction = 0;
        for (int round = 0; round < 100; ++round)
            if (newton_step(total, correction) < 1e-10) break;

        const rising_sums<Real> whole(totals_, total);
        const bool by_pull = whole.pull < whole.deficit; // the two forms are equal; the smaller one cancels less
        extended<Real> sum{by_pull ? -whole.pull : whole.deficit};
        for (const auto& column : sums_) sum += by_pull ? column.pull : -column.deficit;
        return static_cast<double>(sum.value() + correction);
    }

private:
    /// At the best mean, alpha / pull is the same in every column. It is nearly linear in alpha, with slope
    /// curvature / pull^2. Returns the largest relative move, and sets what the moves add to the pulls.
    Real newton_step(const Real& total, Real& correction) {
        extended<Real> weights;
        extended<Real> weighted_levels;
        for (std::size_t j = 0; j < sums_.size(); ++j) {
            const auto& sums = sums_[j] = rising_sums<Real>(columns_[j], total * shares_[j]);
            weights += sums.pull * (sums.pull / sums.curvature);
            weighted_levels += shares_[j] * (sums.pull / sums.curvature);
        }
        const Real level = weighted_levels.value() / weights.value();
        Real largest_move = 0;
        correction = 0;
        for (std::size_t j = 0; j < sums_.size(); ++j) {
            const auto& sums = sums_[j];
            const Real move = std::max<Real>((level * sums.pull / shares_[j] - 1) * (sums.pull / sums.curvature), -0.9);
            shares_[j] *= 1 + move;
            correction += std::min(sums.pull - sums.curvature, sums.deficit) * move;
            largest_move = std::max(largest_move, abs(move));
        }
        const Real sum = exact_sum<Real>(shares_).hi;
        for (Real& share : shares_) share /= sum;
        return largest_move;
    }

    const std::vector<grouped_counts>& columns_;
    const grouped_counts& totals_;
    std::vector<Real> shares_;
    std::vector<rising_sums<Real>> sums_;
};

} // namespace conjugate::inline CONJUGATE_TARGET::detail
