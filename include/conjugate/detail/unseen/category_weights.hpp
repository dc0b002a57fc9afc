// The posterior over the number of categories before it is normalised, as a function of m = K - k, the number unseen:
// the prior K^-power times the unlabelled ratio.
#pragma once

#include <conjugate/core/category_prior.hpp>
#include <conjugate/data/frequencies.hpp>
#include <conjugate/detail/arithmetic/log_sum.hpp>
#include <conjugate/detail/gamma/labelled_ratio.hpp>
#include <conjugate/detail/solvers/search.hpp>
#include <conjugate/detail/solvers/smooth_sum.hpp>

namespace conjugate::detail {

/// What multiplies each weight in a sum: 1, K, or the chance that the next draw is new.
enum class weighted_by { one, categories, novelty };

class category_weights {
public:
    /// The first draw says nothing about K, so no data has the posterior of one draw.
    template <counts_or_frequencies Census>
    category_weights(const Census& data, const category_prior& prior)
        : n_(larger(to<double>(data.total()), 1.0)), k_(larger(to<double>(data.observed()), 1.0)),
          alpha_(smaller(prior.alpha.value_or(1), largest_alpha)), power_(prior.power) {
        decay_ = power_ + to<double>(data.total() - data.observed()); // each repeated draw costs a factor of 1 / K
        most_ = checked_room(data.observed(), prior.max_categories);
        check(data, prior);
        const double well_past_most = 8 * most_ + 100; // so that find_peak covers the whole support
        power_law_from_ = smaller(floor(n_ * n_ / (smaller(alpha_, 1.0) * power_law_error)), well_past_most);
        peak_ = find_peak();
    }

    [[nodiscard]] double observed() const { return k_; }
    [[nodiscard]] double most_unseen() const { return most_; }
    [[nodiscard]] double peak() const { return peak_; }

    CONJUGATE_ON_DEMAND [[nodiscard]] double log_at(double unseen, weighted_by factor = weighted_by::one) const {
        if (unseen > power_law_from_) return log_power_law(unseen, factor);
        const bool novelty = factor == weighted_by::novelty;
        const double log_choose = -log_labelled_ratio(1.0, k_, unseen);  // C(K, k)
        const double log_relative_size = log_growth<double>(unseen, k_); // K / k
        const double log_weight = log_named(unseen, novelty) + log_choose - power_ * log_relative_size;
        if (factor == weighted_by::categories) return log_weight + log(k_ + unseen);
        return novelty ? log_weight + log_or_minus_infinity<double>(unseen) : log_weight;
    }

    /// The log of the sum over m = first, ..., last, where `last` may be infinite. So may the sum.
    CONJUGATE_ON_DEMAND [[nodiscard]] double log_sum(double first, double last,
                                                     weighted_by factor = weighted_by::one) const {
        if (!is_finite(last))
            return log_add(log_sum(first, power_law_from_, factor),
                           log_power_law_sum(larger(first, power_law_from_), factor));
        const double noise = 64 * epsilon<double>() * k_ * (1 + log_growth<double>(peak_, k_));
        const auto part = [&](double from, double until) {
            if (from > until) return -infinity<double>();
            return log_smooth_sum(from, until, peak_, noise, [&](double m) { return log_at(m, factor); });
        };
        constexpr double smooth_from = 8; // the first few weights bend too sharply to be summed by an integral
        return log_add(part(first, smaller(last, smooth_from - 1)), part(larger(first, smooth_from), last));
    }

private:
    // Within these, no product of alpha overflows or underflows. Above them the posterior no longer changes.
    static constexpr double least_alpha = 1e-100;
    static constexpr double largest_alpha = 1e100;
    static constexpr double largest_power = 1e6;

    /// For large m the weights differ from a power law by about n^2 / (m alpha), relatively. Once that is below this
    /// error, the power law is used in their place.
    static constexpr double power_law_error = 1e-14;

    /// How many unseen categories a largest K leaves room for. Inlined, it draws a false warning from GCC 12.
    CONJUGATE_NOINLINE static double checked_room(std::int64_t observed, const std::optional<std::int64_t>& most) {
        if (!most) return infinity<double>();
        const std::int64_t least = larger<std::int64_t>(observed, 1);
        if (*most < least) fail("posterior_categories", "max_categories must be at least ", least, ", but is ", *most);
        return to<double>(*most - least);
    }

    template <class Census> void check(const Census& data, const category_prior& prior) const {
        constexpr const char* function = "posterior_categories";
        if (!prior.alpha)
            fail(function, "alpha has no default, since the answer depends on it; supply it, or estimate the number "
                           "of categories by hill_number(discovery_curve(census), 0)");
        check_shape(function, "alpha", *prior.alpha);
        if (alpha_ < least_alpha) fail(function, "alpha must be at least ", least_alpha, ", but is ", alpha_);
        if (!(power_ >= 0 && power_ <= largest_power)) fail(function, "power must lie in [0, 1e6], but is ", power_);
        if (!prior.max_categories && decay_ <= 1)
            fail(function, "the posterior is improper: with n = ", data.total(), " and k = ", data.observed(),
                 " it falls only as K^-", decay_, "; supply max_categories, or a power above ", power_ + (1 - decay_));
    }

    /// The log of the labelled ratio. `with_new_draw` multiplies it by the chance that the next draw is of one given
    /// unseen category, alpha / (K alpha + n).
    CONJUGATE_ON_DEMAND [[nodiscard]] double log_named(double unseen, bool with_new_draw) const {
        const double log_ratio = log_labelled_ratio(k_ * alpha_, n_, unseen * alpha_);
        return with_new_draw ? log_ratio - log(k_ + unseen + n_ / alpha_) : log_ratio;
    }

    /// Beyond power_law_from_, a weight goes as m^-decay.
    [[nodiscard]] double decay(weighted_by factor) const {
        return factor == weighted_by::categories ? decay_ - 1 : decay_;
    }

    CONJUGATE_ON_DEMAND [[nodiscard]] double log_power_law(double unseen, weighted_by factor) const {
        return log_at(power_law_from_, factor) - decay(factor) * log(unseen / power_law_from_);
    }

    /// The log of the power law's integral from `first` to infinity.
    CONJUGATE_ON_DEMAND [[nodiscard]] double log_power_law_sum(double first, weighted_by factor) const {
        const double excess = decay(factor) - 1;
        if (excess <= 0) return infinity<double>();
        return log_at(first, factor) + log_quotient<double>(first, excess);
    }

    /// The best of a geometric scan, then the point near it where the weights stop rising.
    CONJUGATE_ON_DEMAND [[nodiscard]] double find_peak() const {
        constexpr double scan_ratio = 1.5;
        constexpr double resolved_distance = 1e-5; // relative to m; weights that far apart differ by more than rounding
        const double end = smaller(most_, power_law_from_ / 4);
        double best = 0;
        for (double m = 1; m <= end; m = larger(m + 1, floor(m * scan_ratio))) // NOLINT(cert-flp30-c)
            if (log_at(m) > log_at(best)) best = m;
        return least_passing(floor(best / scan_ratio), smaller(2 * best + 1, end), best, [&](double m) {
            const double distance = floor(m * resolved_distance);
            return log_at(m + 1 + distance) <= log_at(m - distance);
        });
    }

    double n_;
    double k_;
    double alpha_;
    double power_;
    double most_ = infinity<double>();
    double decay_ = 0; // far out, the weights go as K^-decay_
    double power_law_from_ = 0;
    double peak_ = 0;
};

} // namespace conjugate::detail
