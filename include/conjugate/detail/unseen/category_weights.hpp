// The posterior over the number of categories before it is normalised, as a function of m = K - k, the number unseen:
// the prior K^-power times the unlabelled ratio.
#pragma once

#include <conjugate/data/frequencies.hpp>
#include <conjugate/distributions/discrete.hpp>
#include <conjugate/detail/unseen/alpha_integral.hpp>
#include <conjugate/detail/solvers/smooth_sum.hpp>

namespace conjugate {

/// The prior over the number of categories K, and over how even they are.
struct category_prior {
    /// The symmetric Dirichlet's shape. If empty it is integrated out, under the density 1 / (1 + alpha)^2.
    std::optional<double> alpha = std::nullopt;
    /// The prior mass of K goes as K^-power.
    double power = 1;
    std::optional<std::int64_t> max_categories = std::nullopt;
};

} // namespace conjugate

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// What multiplies each weight in a sum: 1, K, or the chance that the next draw is new.
enum class weighted_by { one, categories, novelty };

class category_weights {
public:
    /// The first draw says nothing about K, so no data has the posterior of one draw.
    template <counts_or_frequencies Census>
    category_weights(const Census& data, const category_prior& prior)
        : n_(std::max(to<double>(data.total()), 1.0)), k_(std::max(to<double>(data.observed()), 1.0)),
          alpha_(std::min(prior.alpha.value_or(1), 1e100)), power_(prior.power),
          decay_(prior.power + to<double>(std::min(data.total() - data.observed(), prior.alpha ? count::max : 1))),
          most_(prior.max_categories ? to<double>(*prior.max_categories) - k_ : infinity<double>()),
          far_(std::min(floor(1e14 * n_ * n_ / std::min(alpha_, 1.0)), 8 * most_ + 100)) {
        check(data, prior);
        if (!prior.alpha) {
            frequencies repeats(data);
            if (data.total() == 0) repeats.add(1);
            integrated_.emplace(alpha_integral({repeats.begin(), repeats.end()}, n_, k_), n_, far_);
        }
        peak_ = find_peak();
    }

    [[nodiscard]] double observed() const { return k_; }
    [[nodiscard]] double most_unseen() const { return most_; }
    [[nodiscard]] double peak() const { return peak_; }

    [[nodiscard]] double log_at(double unseen, weighted_by factor = weighted_by::one) const {
        if (unseen > far_) return log_far_out(unseen, factor);
        const bool novelty = factor == weighted_by::novelty;
        const double named = integrated_ ? (*integrated_)(novelty ? 1 : 0, unseen)
                                         : log_dilution(k_ * alpha_, n_, unseen * alpha_) -
                                               (novelty ? log(k_ + unseen + n_ / alpha_) : 0);
        const double log_choose = -log_dilution(1.0, k_, unseen);
        const double exponent = factor == weighted_by::categories ? 1 - power_ : -power_;
        return named + log_choose + exponent * log_growth<double>(unseen, k_) + (novelty ? log(unseen) : 0) +
               (factor == weighted_by::categories ? log(k_) : 0);
    }

    /// The log of the sum over m = first, ..., last, where `last` may be infinite. So may the sum.
    [[nodiscard]] double log_sum(double first, double last, weighted_by factor = weighted_by::one) const {
        const auto sum_to = [&](double end) {
            const double noise = 64 * epsilon<double>() * k_ * (1 + log_growth<double>(peak_, k_));
            const double head_end = std::min(end, 7.0); // the table has only whole numbers below 8
            const auto log_term = [&](double m) { return log_at(m, factor); };
            const auto part = [&](double from, double until) {
                return from <= until ? log_smooth_sum(from, until, peak_, noise, log_term) : -infinity<double>();
            };
            return log_add(part(first, head_end), part(std::max(first, 8.0), end));
        };
        if (is_finite(last)) return sum_to(last);
        return log_add(sum_to(far_), log_far_sum(std::max(first, far_), factor));
    }

private:
    template <class Census> void check(const Census& data, const category_prior& prior) const {
        constexpr const char* function = "posterior_categories";
        if (prior.alpha) check_shape(function, "alpha", *prior.alpha);
        if (alpha_ < 1e-100) fail(function, "alpha must be at least 1e-100, but is ", alpha_);
        if (!(power_ >= 0 && power_ <= 1e6)) fail(function, "power must lie in [0, 1e6], but is ", power_);
        if (most_ < 0)
            fail(function, "max_categories must be at least ", std::max<std::int64_t>(data.observed(), 1), ", but is ",
                 *prior.max_categories);
        if (!prior.max_categories && decay_ <= 1)
            fail(function, "the posterior is improper: with n = ", data.total(), " and k = ", data.observed(),
                 " it falls only as K^-", decay_, "; supply max_categories, or a power above ", power_ + (1 - decay_));
    }

    static double log_add(double x, double y) {
        const double top = std::max(x, y);
        return is_finite(top) ? top + log_one_plus<double>(exp(std::min(x, y) - top)) : top;
    }

    // Beyond far_, a weight is a power law times 1 + drift log(m / far_). The drift is 0 unless alpha is integrated out
    // and there is just one repeat.

    [[nodiscard]] double decay(weighted_by factor) const {
        return factor == weighted_by::categories ? decay_ - 1 : decay_;
    }

    [[nodiscard]] double drift(weighted_by factor) const {
        if (!integrated_ || n_ - k_ != 1) return 0;
        return -std::expm1(log_at(far_ / std::numbers::e, factor) - log_at(far_, factor) - decay(factor));
    }

    [[nodiscard]] double log_far_out(double unseen, weighted_by factor) const {
        const double distance = log(unseen / far_);
        return log_at(far_, factor) - decay(factor) * distance + log_one_plus<double>(drift(factor) * distance);
    }

    [[nodiscard]] double log_far_sum(double first, weighted_by factor) const {
        const double excess = decay(factor) - 1;
        if (excess <= 0) return infinity<double>();
        const double local_drift = drift(factor) / (1 + drift(factor) * log(first / far_));
        return log_at(first, factor) + log(first / excess) + log_one_plus<double>(local_drift / excess);
    }

    /// The best of a geometric scan, then the point near it where the weights stop rising.
    [[nodiscard]] double find_peak() const {
        const double end = std::min(most_, far_ / 4);
        double best = 0;
        for (double m = 1; m <= end; m = std::max(m + 1, floor(m * 1.5))) // NOLINT(cert-flp30-c)
            if (log_at(m) > log_at(best)) best = m;
        return least_passing(floor(best / 1.5), std::min(2 * best + 1, end), best, [&](double m) {
            const double reach = floor(m * 1e-5); // far enough apart to differ by more than rounding
            return log_at(m + 1 + reach) <= log_at(m - reach);
        });
    }

    double n_;
    double k_;
    double alpha_;
    double power_;
    double decay_; // far out, the weights go as K^-decay_
    double most_;
    double far_; // where they do so to 1e-14
    std::optional<alpha_integral_table> integrated_;
    double peak_ = 0;
};

} // namespace conjugate::inline CONJUGATE_TARGET::detail
